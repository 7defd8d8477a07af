"""Trains and checks the stable method."""
