"""Who may log in as whom: names, passwords and throttles."""
