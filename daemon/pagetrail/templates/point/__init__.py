"""The picker: what its clicks and choices make of a new template, or of a saved one."""
