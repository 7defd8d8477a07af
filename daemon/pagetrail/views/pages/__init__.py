"""What was read from each page version."""
