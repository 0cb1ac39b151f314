"""Headless matches and their statistics."""
