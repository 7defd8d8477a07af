"""Erases facts, and keeps them from coming back."""
