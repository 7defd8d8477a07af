"""Joins each site's files and resolves the names in them, which gives a `Library` that is ready to apply."""
