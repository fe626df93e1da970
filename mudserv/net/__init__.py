"""What listeners share: the sender, the gate, PROXY headers and TLS."""
