"""The game from Python. Import these names from `s3tui` itself."""
