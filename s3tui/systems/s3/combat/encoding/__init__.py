"""A fight's decisions as numbers, for learning agents.

Trained agents depend on every place here, so version 1 is frozen. Options that it has no place for
take its spare actions, and anything more needs a version 2.
"""
