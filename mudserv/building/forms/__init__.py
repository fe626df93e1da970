"""What the browser's forms are sent, and how their edits are kept from overwriting others."""
