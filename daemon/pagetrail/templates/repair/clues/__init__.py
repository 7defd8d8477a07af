"""What speaks for and against a candidate being a field's value."""
