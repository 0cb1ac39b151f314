"""The balance report: what recorded games say about their scenario."""
