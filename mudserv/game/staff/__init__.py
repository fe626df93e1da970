"""What stands behind the commands of staff: rank, sanctions and the audit log."""
