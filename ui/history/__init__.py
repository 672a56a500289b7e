"""Finished matches, tallies and imports."""
