"""Chases: opposed rolls that shift a separation."""
