"""The fight editor without its screens: a fight as pack data, its edits, checks and file."""
