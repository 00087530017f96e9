"""Filling a vocabulary's index from services on the web."""
