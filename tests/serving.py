"""The real `serve`, on the tests' own database."""

import http.client
import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from threading import Barrier
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

from django.conf import settings
from django.db import connection

from benchmarks.server import Program
from benchmarks.tablet import cookies_of
from config import environment


def program_in(folder):
    shutil.copy(settings.DATA_DIR / environment.SECRET_KEY_FILE, folder)
    database = connection.settings_dict
    if connection.vendor == "sqlite":
        (folder / environment.DATABASE_FILE).symlink_to(database["NAME"])
        return Program(folder)
    url = "postgres://{USER}:{PASSWORD}@{HOST}:{PORT}/{NAME}".format(**database)
    return Program(folder, environment={"DATABASE_URL": url})


class Device:
    """Every request has a connection of its own, and so goes to any of the workers."""

    def __init__(self, server, user):
        self.host, cookies = urlsplit(server.address).netloc, cookies_of(user)
        self.headers = {
            "Cookie": "; ".join(map("=".join, cookies.items())),
            "X-CSRFToken": cookies["csrftoken"],
            "Content-Type": "application/x-www-form-urlencoded",
        }
        self.received = []

    @contextmanager
    def _open(self, method, path, values=()):
        with closing(http.client.HTTPConnection(self.host, timeout=20)) as link:
            link.request(method, path, urlencode(values, doseq=True) or None, self.headers)
            with link.getresponse() as answer:
                yield answer

    def send(self, path, values=None):
        with self._open("GET" if values is None else "POST", path, values or ()) as answer:
            answer.text = answer.read().decode()
            self._keep(f"{answer.headers}{answer.text}")
            return answer

    def act(self, game, action, cards=(), **rest):
        values = {"action": action, "cards": cards, "seen": 1, "tap": uuid4().hex, **rest}
        return self.send(f"/matchit/{game.uuid}/move/", values)

    @contextmanager
    def listening(self, **page):
        with self._open("GET", f"/live/stream/pulse/?{urlencode(page)}") as answer:
            assert answer.headers["Content-Type"] == "text/event-stream"
            yield (self._note(line) for line in answer if line.startswith(b"data: "))

    def _note(self, line):
        self._keep(str(message := json.loads(line[6:])))
        return message

    def _keep(self, text):
        """Spelled as this process would: static files without their hash, and JSON unescaped."""
        text = re.sub(r"\\u(\w{4})", lambda code: chr(int(code[1], 16)), text.replace('\\"', '"'))
        self.received.append(re.sub(r"\.[0-9a-f]{12}\.", ".", text))


def at_once(*deeds):
    together = Barrier(len(deeds))
    with ThreadPoolExecutor(len(deeds)) as pool:
        return list(pool.map(lambda deed: (together.wait(), deed())[1], deeds))
