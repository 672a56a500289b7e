"""The pages and the command line. Nothing in this package is a public API."""

__all__: list[str] = []
