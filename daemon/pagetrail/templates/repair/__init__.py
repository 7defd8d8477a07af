"""Notices when a site has changed under a template, and finds its fields again."""
