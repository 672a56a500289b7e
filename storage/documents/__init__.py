"""Values that are kept whole under one name, by a browser or for a player."""
