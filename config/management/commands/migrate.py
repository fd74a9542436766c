"""This takes the place of Django's `migrate`, so that no command upgrades data without a backup."""

import hashlib
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS, connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from upkeep.backups import archives, databases, locks


class Command(migrate.Command):
    help = "Takes a backup, and then updates the database, all or nothing."

    def handle(self, *args: Any, **options: Any) -> None:
        only_looks = options["plan"] or options["check_unapplied"]
        if only_looks or options["database"] != DEFAULT_DB_ALIAS:
            super().handle(*args, **options)
            return
        with locks.preparing():
            if databases.is_from_a_newer_release(connection):
                reason = "The data is from a newer release. Upgrade, or restore an older backup."
                raise CommandError(reason)
            if options["app_label"] or databases.needs_migrating(connection):
                locks.require_no_server_here()
                if kept := _keep_backup():
                    self.stderr.write(f"Upgrading the data. It is backed up in {kept}", str)
                # SQLite needs foreign keys off, and cannot turn them off in a transaction.
                with connection.constraint_checks_disabled(), transaction.atomic():
                    super().handle(*args, **options)
            elif options["verbosity"]:
                super().handle(*args, **options)  # Which says that there is nothing to do.

    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        # PostgreSQL alters no table while checks of its rows are put off.
        is_done = action in ("apply_success", "unapply_success")
        if is_done and connection.vendor == "postgresql" and connection.in_atomic_block:
            connection.check_constraints()
        super().migration_progress_callback(action, *args, **kwargs)


def _keep_backup() -> Path | None:
    """Name the backup after what it holds, so that a second try replaces the first try's."""
    if applied := sorted(MigrationRecorder(connection).applied_migrations()):
        shape = hashlib.sha256(repr(applied).encode()).hexdigest()[:6]
        try:
            return archives.keep("before-upgrade", f"{timezone.localdate():%Y%m%d}-{shape}")
        except OSError as error:
            raise CommandError(
                f"The data must be backed up before it is upgraded, and that failed: "
                f"{error.strerror}. Nothing was changed."
            ) from error
    return None
