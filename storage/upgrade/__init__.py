"""Reads what earlier versions kept in a browser, and in its backups. Nothing else knows those shapes."""
