"""Writes templates from example values, from pointing, and from what repeats."""
