"""A player's finished matches, the people in them, and what they add up to."""
