"""Look-ahead, the solver and fight review."""
