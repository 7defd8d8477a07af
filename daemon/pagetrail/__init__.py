"""Pagetrail: visited pages as named blocks, a readable activity log and RDF."""

__version__ = "0.2.0"
