"""What a client shows beside the story: the prompt, gauges and panels, and their settings."""
