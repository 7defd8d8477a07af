"""A bundle for a researcher: the `scope` that a participant chooses, the `bundle` that it gives, and its `review`."""
