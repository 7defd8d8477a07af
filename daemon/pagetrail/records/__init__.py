"""Records, their typed values, and the data that pages embed."""
