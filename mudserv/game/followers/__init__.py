"""Groups and pets."""
