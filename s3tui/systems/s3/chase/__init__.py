"""Chases: the Lead track, and the route that it runs along."""
