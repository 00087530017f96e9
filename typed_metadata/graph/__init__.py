"""A project as an RDF graph, derived from its records, and queries over it."""
