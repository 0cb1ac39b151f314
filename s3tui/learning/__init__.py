"""Environments for learning agents. Each version is a module, and never changes its layout."""
