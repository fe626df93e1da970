"""What a character is and can become: attributes, vitals, skills, levels and companions."""
