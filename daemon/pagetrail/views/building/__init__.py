"""Keeps the views up to date: the builder, and the process that runs it beside the daemon."""
