"""What any fight's positions are worth, learned ahead of time from generated fights."""
