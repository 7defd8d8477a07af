"""What was seen and done, and what the user chose. Nothing here can be rebuilt."""
