"""What listeners share: the sender, the limiter, PROXY headers and TLS."""
