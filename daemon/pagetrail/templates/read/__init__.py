"""Reads .icdl files, and reports every problem in them."""
