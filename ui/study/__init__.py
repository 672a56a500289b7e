"""Analysis and puzzles, with no web in them. Their pages are in ui/pages."""
