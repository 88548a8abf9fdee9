"""Alembic's entry point. `companion.store.migrations.upgrade` hands it a connection that is already locked."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
