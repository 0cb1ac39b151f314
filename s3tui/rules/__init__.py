"""The rules of Silk, Steam, and Steel, as pure functions."""
