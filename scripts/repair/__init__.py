"""Measures repair on labelled pages, and refits its weights."""
