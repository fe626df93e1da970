"""What players write for others to read later: letters, boards and paper."""
