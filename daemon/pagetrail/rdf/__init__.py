"""Pages, records and activity as RDF."""
