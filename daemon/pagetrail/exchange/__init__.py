"""Data on its way out and in: tables, RDF, backups, study bundles and Graph Stores."""
