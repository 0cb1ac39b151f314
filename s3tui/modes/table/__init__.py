"""A game at a real table: its characters' sheets, and the rolls that are made from them."""
