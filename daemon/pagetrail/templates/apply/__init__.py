"""Applies a site's templates to a page."""
