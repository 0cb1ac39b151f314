"""Play as lines of text with numbered options, for screen readers. It never loads Textual."""
