"""Fights that no pack spells out: custom and generated skirmishes, and the gauntlet."""
