"""Trains Expert by self-play: `python -m training`."""
