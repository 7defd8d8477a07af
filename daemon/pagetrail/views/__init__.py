"""Builds the views from the facts: readings, records, the log, the search index and the files."""
