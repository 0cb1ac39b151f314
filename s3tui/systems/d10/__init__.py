"""The skill rules of the Infinite Horror role-playing game: pools of exploding d10s."""
