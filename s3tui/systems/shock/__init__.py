"""Shock: the combat and exertion rules of the Infinity Gaming System."""
