"""What a position shows a player, as data without styles or layout.

The app's widgets draw these descriptions and plain play reads them out, so a fact that is added
here reaches both. Nothing in this package loads Textual.
"""
