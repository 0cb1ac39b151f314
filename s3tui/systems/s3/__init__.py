"""Silk, Steam, and Steel itself."""
