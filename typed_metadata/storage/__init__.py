"""A project on disk: one SQLite file, which is the record of truth."""
