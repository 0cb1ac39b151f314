"""The page that `s3tui serve` gives a browser, and the process behind each tab."""
