"""What keeps a running server well: backups, logs, metrics and the control socket."""
