"""Addresses, and the patterns that match them."""
