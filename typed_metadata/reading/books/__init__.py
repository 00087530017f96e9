"""Books in any format, as one structure, and the works that their figures show."""
