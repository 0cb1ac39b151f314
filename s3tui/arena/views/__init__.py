"""A report for people to read: as tables, then drawn for a terminal, a browser or a spreadsheet."""
