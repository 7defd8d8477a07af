"""Imports archives: `checking` refuses a bad one, `replacing` applies corrections, and `merging` stores the rest."""
