"""Adventures: scenes, checks, negotiation, recovery and downtime."""
