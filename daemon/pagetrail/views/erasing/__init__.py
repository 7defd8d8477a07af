"""Carries an erasure through to every view and file."""
