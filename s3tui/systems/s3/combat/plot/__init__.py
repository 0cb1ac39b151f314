"""The balance facts about what a fight's author planned: events, phases, wind-ups and traits."""
