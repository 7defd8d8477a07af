"""What crosses a wire or lasts on disk. Each form has a version."""
