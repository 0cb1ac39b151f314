"""Laying out boxes, lines and text on a grid of cells. Nothing here loads Textual."""
