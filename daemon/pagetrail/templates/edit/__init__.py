"""Changes a template file in place, leaving its comments, layout and encoding as they are."""
