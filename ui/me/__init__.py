"""The player's devices and data."""
