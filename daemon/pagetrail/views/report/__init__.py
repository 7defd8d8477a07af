"""How each group of pages was used."""
