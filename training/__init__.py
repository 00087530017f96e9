"""Learning the shipped weights. Not installed with Limner."""
