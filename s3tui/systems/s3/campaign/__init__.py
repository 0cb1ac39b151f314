"""A campaign: a company that grows, on a map that is drawn anew for each run."""
