"""Races, won by Pushes."""
