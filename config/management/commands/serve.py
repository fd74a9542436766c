import io
import os
import socket
import subprocess
import sys
from argparse import ArgumentParser
from contextlib import ExitStack, suppress
from ipaddress import ip_address
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from django.urls import reverse

from common import address
from config import environment, static_files
from players.signin import first_admin
from seeds import built_in
from server import housekeeping, running, supervisor, system, workers
from server.housekeeping import EVERY_NETWORK
from upkeep import certificates
from upkeep.backups import locks

# Windows cannot hand a listening socket to a child in the same way.
CAN_SHARE = os.name == "posix"
CONNECTIONS_PER_WORKER = 25  # A thread each, and the children that export or back up.
WORKERS = min(2, os.cpu_count() or 1) if CAN_SHARE else 1
HIGHEST_PORT = 65535


class CannotListenError(CommandError):
    """The system refused the address or the port."""


class Command(BaseCommand):
    help = "Prepares the data folder and serves Vri og vend."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")
        parser.add_argument("--https-port", type=int, help="for staff; by default 443 above --port")
        parser.add_argument("--workers", type=int, default=WORKERS, help="server processes")
        parser.add_argument("--open", action="store_true", help="open the first page in a browser")

    def handle(self, *, host: str, port: int, https_port: int | None, **options: Any) -> None:
        if (count := options["workers"]) < 1:
            raise CommandError("--workers must be 1 or more.")
        if count > 1 and not CAN_SHARE:
            raise CommandError("--workers can only be 1 on Windows.")
        with suppress(KeyboardInterrupt), ExitStack() as stack:
            sockets_by_worker = get_ready(stack, host, port, https_port, count)
            self.warn_of_too_few_connections(count)
            first_page = self.announce(*sockets_by_worker[0][0].getsockname()[:2])
            if options["open"]:
                open_in_browser(first_page)
            work(sockets_by_worker)

    def warn_of_too_few_connections(self, count: int) -> None:
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SHOW max_connections")
                allowed, needed = int(cursor.fetchone()[0]), count * CONNECTIONS_PER_WORKER
            if allowed < needed:
                self.stderr.write(
                    f"PostgreSQL allows {allowed} connections, and {count} workers can need "
                    f"{needed}. Raise max_connections."
                )

    def announce(self, host: str, port: int) -> str:
        """Say where the server is, and return the page to begin at."""
        is_everywhere = host in EVERY_NETWORK
        here = address_here(host, port)
        self.stdout.write(f"Vri og vend is running at {here}/ (stop it with Ctrl+C)")
        self.stdout.write(f"Data folder: {settings.DATA_DIR}")
        for_others = [here]
        if is_everywhere and not settings.BASE_URL:
            for_others = [url(each, port) for each in address.network_hosts()]
            self.invite_tablets(for_others)
        elif not address.is_local(here):
            self.invite_tablets(for_others)
        first_path = path_to_begin_at()
        if address.own_https_port():
            likeliest = for_others[0] if for_others else url(address.local_name(), port)
            self.invite_staff(likeliest, first_path)
        if first_admin.is_missing():
            self.stdout.write(f"Create the first admin at {here}{first_path}")
        if not is_everywhere and address.is_local(here):
            self.stdout.write("Only this machine can reach it. --host 0.0.0.0 lets tablets in.")
        self.stdout.flush()
        return here + first_path

    def invite_staff(self, plain: str, first_path: str) -> None:
        secure = address.secured(plain)
        self.stdout.write(f"Staff on other machines sign in at {secure}{reverse('classes')}")
        self.stdout.write(f"Their browser will warn. Read why at {plain}{reverse('certificate')}")
        self.stdout.write(f"The certificate's fingerprint: {certificates.fingerprint()}")
        if first_admin.is_missing():
            self.stdout.write(f"From another machine, begin at {secure}{first_path}")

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


def get_ready(
    stack: ExitStack, host: str, port: int, https_port: int | None, count: int
) -> list[list[socket.socket]]:
    """Take the ports, prepare the data, and return each worker's sockets.

    The stack keeps the sockets and the server's lock.
    """
    os.environ[environment.INHERITED_KEY] = settings.SECRET_KEY
    listeners = [stack.enter_context(listen(host, port, "--port"))]
    host, http_port = listeners[0].getsockname()[:2]
    if needs_own_https(host):
        listeners.append(stack.enter_context(listen_for_https(host, port, https_port)))
    # At once, or all the tablets that are waiting for us would get the first worker.
    sockets_by_worker = [listeners] + [
        [stack.enter_context(system.listener_beside(each)) for each in listeners]
        for _ in range(count - 1)
    ]
    tell_workers(listeners)
    with locks.preparing():
        prepare(host)
        stack.enter_context(locks.serving())
        running.note(http_port, address_here(host, http_port))
    return sockets_by_worker


def address_here(host: str, port: int) -> str:
    """Return the address for a browser on this machine."""
    return settings.BASE_URL or url(EVERY_NETWORK.get(host, host), port)


def path_to_begin_at() -> str:
    return first_admin.path() if first_admin.is_missing() else reverse("classes")


def open_in_browser(page: str) -> None:
    """Open the page from another process, since some browsers do not return.

    That process has a session of its own, so that the browser outlives our window.
    """
    subprocess.Popen(
        [sys.executable, "-P", "-m", "webbrowser", page],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        start_new_session=True,
    )


def prepare(host: str) -> None:
    try:
        static_files.collect_if_changed()
        if address.own_https_port():
            certificates.renew(housekeeping.own_hosts(host))
    except OSError as error:
        raise CommandError(f"Cannot write to {settings.DATA_DIR}: {error.strerror}.") from error
    call_command("migrate", verbosity=0)
    built_in.load()


def work(sockets_by_worker: list[list[socket.socket]]) -> None:
    first = sockets_by_worker[0]
    connection.close()
    if not CAN_SHARE:
        workers.Worker(first, supervisor=None).work(place=0, workers=1)
        return
    plan = []
    for place, own in enumerate(sockets_by_worker):
        command = workers.command(own, place, len(sockets_by_worker))
        plan.append(supervisor.WorkerPlan(command, [each.fileno() for each in own]))
    supervisor.take_over(plan, settings.SERVING_LOCK)


def needs_own_https(host: str) -> bool:
    return not (ip_address(host).is_loopback or settings.BASE_URL.startswith("https:"))


def tell_workers(listeners: list[socket.socket]) -> None:
    plain, *secure = listeners
    host, port = plain.getsockname()[:2]
    os.environ[address.ON_EVERY_NETWORK] = "1" if host in EVERY_NETWORK else ""
    os.environ[address.HTTP_PORT] = str(port)
    os.environ[address.HTTPS_PORT] = ""
    for listener in secure:
        _host, https_port = listener.getsockname()[:2]
        os.environ[address.HTTPS_PORT] = str(https_port)


def listen_for_https(host: str, port: int, https_port: int | None) -> socket.socket:
    """Listen on the given port, or else on the usual one or the next that is free."""
    if https_port is not None:
        return listen(host, https_port, "--https-port")
    usual = 443 if port == 80 else port + 443
    candidates = range(usual, min(usual + 10, HIGHEST_PORT + 1)) if port else ()
    for candidate in candidates:
        with suppress(OSError):
            return system.listen(host, candidate)
    return listen(host, 0, "--https-port")


def listen(host: str, port: int, option: str) -> socket.socket:
    if not 0 <= port <= HIGHEST_PORT:
        raise CommandError(f"{option} must be between 0 and {HIGHEST_PORT}.")
    try:
        return system.listen(host, port)
    except OSError as error:
        raise CannotListenError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another {option}."
        ) from error


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
