"""Scenes: one traveller, a map of steps, and everything that can befall them on the way."""
