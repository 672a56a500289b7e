"""The database: its tables, migrations, rows and backups."""
