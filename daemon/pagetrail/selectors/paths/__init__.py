"""Turns selectors into XPath that runs on a snapshot, within a time limit."""
