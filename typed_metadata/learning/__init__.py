"""Learning from a catalog's own terms and decisions."""
