"""Steamfunkateers: conflicts over zones, in pools of six-sided dice."""
