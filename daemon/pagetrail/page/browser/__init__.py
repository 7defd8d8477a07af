"""Finds and drives the user's own browser."""
