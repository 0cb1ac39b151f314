"""The map of a fight: laid out once for a size, and painted for each state."""
