"""What a browser keeps: its running matches, its open pad and its settings."""
