"""A page as a tree with layout, from a snapshot, a browser or HTML."""
