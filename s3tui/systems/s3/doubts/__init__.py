"""The warnings of `pack check`: what loads and plays, but is ignored or can never happen."""
