"""Fights, on foot and mounted."""
