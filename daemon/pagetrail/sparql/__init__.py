"""Read-only SPARQL over the rdf folder, in a process that can be stopped."""
