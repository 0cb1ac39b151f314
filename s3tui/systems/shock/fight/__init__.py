"""Fights: a roll to hit, and a roll for damage."""
