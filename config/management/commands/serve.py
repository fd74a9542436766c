import io
import os
import socket
import threading
import webbrowser
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection

from config import environment, static_files
from config.backups import archives, databases, locks
from config.server import local_name, system, upkeep
from config.server.workers import Worker
from players import address
from players.signin import first_admin
from seeds import built_in

EVERY_NETWORK = {"0.0.0.0": "127.0.0.1", "::": "::1"}
# Windows cannot hand a listening socket to a child in the same way.
CAN_SHARE = os.name == "posix"
CONNECTIONS_PER_WORKER = 25  # A thread each, and the children that export or back up.
WORKERS = min(2, os.cpu_count() or 1) if CAN_SHARE else 1


class Command(BaseCommand):
    help = "Prepares the data folder and serves Vri og vend."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")
        parser.add_argument("--workers", type=int, default=WORKERS, help="server processes")
        parser.add_argument("--open", action="store_true", help="open the first page in a browser")

    def handle(self, *, host: str, port: int, workers: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if workers > 1 and not CAN_SHARE:
            raise CommandError("--workers can only be 1 on Windows.")
        os.environ[environment.INHERITED_KEY] = settings.SECRET_KEY
        with suppress(KeyboardInterrupt), listen(host, port) as listener, locks.serving():
            with locks.preparing():
                prepare()
            self.warn_of_too_few_connections(workers)
            host, port = listener.getsockname()[:2]
            first_page = self.announce(host, port)
            if options.get("open"):  # In a thread, since some browsers do not return.
                threading.Thread(target=webbrowser.open, args=[first_page], daemon=True).start()
            if host in EVERY_NETWORK and not settings.BASE_URL:
                local_name.start(port)
            connection.close()
            upkeep.start()
            Worker(others=workers - 1).work(listener)

    def warn_of_too_few_connections(self, workers: int) -> None:
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SHOW max_connections")
                allowed, needed = int(cursor.fetchone()[0]), workers * CONNECTIONS_PER_WORKER
            if allowed < needed:
                self.stderr.write(
                    f"PostgreSQL allows {allowed} connections, and {workers} workers can need "
                    f"{needed}. Raise max_connections."
                )

    def announce(self, host: str, port: int) -> str:
        """Say where the server is, and return the page to begin at."""
        is_everywhere = host in EVERY_NETWORK
        os.environ[address.ON_EVERY_NETWORK] = "1" if is_everywhere else ""
        here = settings.BASE_URL or url(EVERY_NETWORK.get(host, host), port)
        self.stdout.write(f"Vri og vend is running at {here}/ (stop it with Ctrl+C)")
        self.stdout.write(f"Data folder: {settings.DATA_DIR}")
        if is_everywhere and not settings.BASE_URL:
            self.invite_tablets([url(each, port) for each in address.network_hosts()])
        elif not address.is_local(here):
            self.invite_tablets([here])
        first_page = here + (first_admin.path() if first_admin.is_missing() else "/teacher/")
        if first_admin.is_missing():
            self.stdout.write(f"Create the first admin at {first_page}")
        if not is_everywhere and address.is_local(here):
            self.stdout.write("Only this machine can reach it. --host 0.0.0.0 lets tablets in.")
        self.stdout.flush()
        return first_page

    def invite_tablets(self, addresses: list[str]) -> None:
        if not addresses:
            self.stdout.write("This machine is on no network, so tablets cannot reach it yet.")
            return
        likeliest, *others = addresses
        self.stdout.write(f"Tablets reach it at {likeliest}/")
        drawing = io.StringIO()
        segno.make_qr(f"{likeliest}/").terminal(drawing, compact=True, border=2)
        self.stdout.write(drawing.getvalue())
        if others:
            self.stdout.write(f"If they cannot, try {' or '.join(others)}, and set VRI_BASE_URL.")


def prepare() -> None:
    try:
        static_files.collect_if_changed()
    except OSError as error:
        raise CommandError(f"Cannot write to {settings.STATIC_ROOT}: {error.strerror}.") from error
    if databases.is_from_a_newer_release(connection):
        raise CommandError("The data is from a newer release. Upgrade, or restore an older backup.")
    if databases.needs_migrating(connection):
        if not databases.is_empty(connection):
            archives.keep("before-upgrade")
        call_command("migrate", interactive=False, verbosity=0)
    built_in.load()


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError("--port must be between 0 and 65535.")
    try:
        return system.listen(host, port)
    except OSError as error:
        raise CommandError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another port."
        ) from error


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
