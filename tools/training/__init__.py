"""Trains the network that values fights."""
