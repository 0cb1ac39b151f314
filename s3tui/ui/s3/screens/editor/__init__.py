"""The workshop, and the screens of its fight editor. `modes/editing` does the work."""
