"""The threads that Django runs in. Each kind of work has its own, so that none holds up another."""

from concurrent.futures import Executor, ThreadPoolExecutor

from django.db import connection
from django.urls import Resolver404, resolve

MOVE_ENDINGS = ("/move/", "/pulse/")

# SQLite has one writer at a time, and a queue here is fairer than threads waiting for its lock.
# On PostgreSQL, one move can be worked on while another waits for the database.
MOVES = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 3)
PAGES = ThreadPoolExecutor(4)
# It also makes the further parts of any long answer.
MEDIA = ThreadPoolExecutor(1)
CHORES = ThreadPoolExecutor(2)
# One at a time, since each has a child process with all of Django in it.
EXPORTS = ThreadPoolExecutor(1)
FEIDE = ThreadPoolExecutor(8)

_BY_VIEW = {
    "upload": MEDIA,
    **dict.fromkeys(["results_csv", "results_xlsx", "export_pupil", "cardset:export"], EXPORTS),
    **dict.fromkeys(["feide:start", "feide:callback"], FEIDE),
}
_CHORES_WHEN_POSTED = {
    *("backup", "import_pupils", "import_classes", "delete_class", "delete_pupil", "delete_member"),
    *("cardset:new", "cardset:edit", "cardset:pair", "cardset:preview", "cardset:record"),
}


def pool_for(method: str, path: str) -> Executor:
    if method == "POST" and path.endswith(MOVE_ENDINGS):
        return MOVES
    try:
        view = resolve(path).view_name
    except Resolver404:
        return PAGES
    return CHORES if method == "POST" and view in _CHORES_WHEN_POSTED else _BY_VIEW.get(view, PAGES)
