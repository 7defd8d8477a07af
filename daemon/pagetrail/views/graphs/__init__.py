"""The rdf folder."""
