"""Where matches are kept: the browser, or rooms in a database. Nothing here is a public API."""

__all__: list[str] = []
