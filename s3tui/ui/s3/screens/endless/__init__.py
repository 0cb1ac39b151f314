"""Endless play: custom and generated skirmishes, and the gauntlet."""
