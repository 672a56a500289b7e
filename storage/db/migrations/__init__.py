"""Alembic migrations. `REVISIONS` lists them in order, so that a start with nothing to do skips Alembic."""

REVISIONS = ("0001", "0002", "0003", "0004", "0005", "0006", "0007", "0008", "0009")
