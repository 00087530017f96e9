"""Finding works by a description of them."""
