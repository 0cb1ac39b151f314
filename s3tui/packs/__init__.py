"""Reading and checking content packs."""
