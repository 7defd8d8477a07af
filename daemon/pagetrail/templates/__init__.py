"""Website Parse Templates: reading, matching, applying, learning and repairing them."""
