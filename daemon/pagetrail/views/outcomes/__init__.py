"""How each template's fields have fared."""
