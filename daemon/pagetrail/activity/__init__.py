"""Actions by block: attention, interest and the log's sentences."""
