"""Playing an activity: positions, games, decisions and the policies that take them."""
