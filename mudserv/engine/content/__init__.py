"""What builders write: prototypes, their schema, and the files that hold them."""
