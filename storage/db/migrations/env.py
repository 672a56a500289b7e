"""Runs migrations on the connection that storage.db.database holds locked."""

from alembic import context

from storage.db.migrations import owed

connection = context.config.attributes["connection"]
context.configure(connection=connection, transactional_ddl=True)
with context.begin_transaction():
    results = owed.read(connection)
    context.run_migrations()
    owed.file(connection, results)
