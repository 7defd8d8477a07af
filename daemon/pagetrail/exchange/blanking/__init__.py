"""Takes words out of texts, addresses, actions and pages, for a study bundle. Nothing here reads stored data."""
