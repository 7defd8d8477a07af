"""Each record's latest values, and their history."""
