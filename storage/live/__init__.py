"""The rooms and clubs that this process has open, and what it hears from other instances."""
