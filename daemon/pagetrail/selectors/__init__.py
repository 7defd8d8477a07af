"""XPath, CSS and address patterns."""
