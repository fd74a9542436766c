"""No number in an address or a form gives a crash, however large or odd it is.

Each value that a view reads is spoiled in turn, while the others stay as a page would send them.
"""

import re
from collections import defaultdict
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

import pytest
from django.db import transaction
from django.http import QueryDict
from django.test import Client

from players.models import User
from tests.config.addresses import every_address
from tests.municipality import make_screen
from tests.players.class_lists.previews import add_button

pytestmark = pytest.mark.slow

HUGE = "9" * 30
# Beyond an id, beyond a smaller column, beyond Python's `int`, and a digit that is no number.
NUMBERS = [HUGE, f"-{HUGE}", str(2**31), "9" * 5000, "²"]
DAYS = ["0001-01-01", "9999-12-31"]
DAY_NAMES = {"since", "until", "week", "due", "last_day"}
SENT_BY_SCRIPTS = {
    **{"seen": "1", "tap": "a", "card": "1", "action": "draw", "signal": "here", "place": "1"},
    **{"paste": "sol;sun", "list-shown": "[{}, {}]", "cards": "letters", "items": "a"},
}
SLOW_TO_ANSWER = {"backup", "results_xlsx", "group's-results_xlsx"}


class Forms(HTMLParser):
    """Reads what the pages' forms would send, by their method and path."""

    def __init__(self):
        super().__init__()
        self.values = defaultdict(dict)

    def read(self, address, page):
        self._address, self._form, self._select = address, {}, ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, value = given.get("name"), given.get("value") or ""
        if tag == "form":
            path = urlsplit(urljoin(self._address, given.get("action", ""))).path
            self._form = self.values[given.get("method", "get"), path]
        elif tag == "select":
            self._select = name
        elif tag == "option" and ("selected" in given or self._select not in self._form):
            self._form[self._select] = value
        elif tag == "input" and name:
            if given.get("type") not in ("checkbox", "radio") or "checked" in given:
                self._form[name] = value or ("Tekst" if "required" in given else "")
            elif given["type"] == "radio":
                self._form.setdefault(name, value)


class Visitor:
    """Sends requests that leave nothing behind, and notes what the views read and what crashes."""

    def __init__(self, cookies, monkeypatch):
        self.cookies = {name: each.value for name, each in cookies.items()}
        self.client = Client(raise_request_exception=False)
        self.crashes, self._read = set(), []
        for method in ("__getitem__", "getlist"):
            monkeypatch.setattr(QueryDict, method, self._noting(getattr(QueryDict, method)))

    def _noting(self, look_up):
        def noted(values, name, *default):
            self._read.append(name)
            return look_up(values, name, *default)

        return noted

    def send(self, method, path, query, body, spoiled=""):
        self.client.cookies.clear()
        self.client.cookies.load(self.cookies)
        with transaction.atomic():
            answer = self.client.generic(
                method.upper(),
                f"{path}?{urlencode(query)}",
                urlencode(body),
                "application/x-www-form-urlencoded",
            )
            answer.getvalue()  # A download's file is closed once it has been read.
            transaction.set_rollback(True)
        if answer.status_code >= 500:
            error = answer.exc_info and repr(answer.exc_info[1])
            self.crashes.add(f"{method} {path[:70]} {spoiled[:40]}: {error}"[:200])
        return answer

    def spoil_each_value(self, method, path, query, body):
        self._read.clear()
        self.send(method, path, query, body)
        done = {"csrfmiddlewaretoken"}
        for name in self._read:  # It grows, as one value leads the view to read another.
            # One of a row of numbered fields stands for the rest.
            if (kind := re.sub(r"\d+", "", name)) in done:
                continue
            done.add(kind)
            for value in spoiled_values(name, (query | body).get(name, "")):
                own = {name: value}
                self.send(method, path, query | own, body | own, f"{name}={value}")

    def spoil_the_path(self, method, path, query, body):
        for found in re.finditer(r"(?<=/)\d+(?=/)", path):
            for number in (HUGE, str(2**31)):
                self.send(method, path[: found.start()] + number + path[found.end() :], query, body)


def spoiled_values(name, usual):
    values = [*NUMBERS, *(DAYS if name in DAY_NAMES else [])]
    if re.search(r"\d", usual) and not usual.isdigit():  # Such as "class-7", or JSON.
        values += [re.sub(r"\d+", number, usual) for number in (HUGE, "9" * 5000)]
    return values


@pytest.mark.parametrize("role", ["guest", "pupil", "screen", "admin"])
def test_at_every_address(role, deal_as, client_of, ada, admin, monkeypatch):
    addresses = every_address(deal_as, client_of(ada), ada)
    addresses = [each for name, each in addresses.items() if name not in SLOW_TO_ANSWER]
    users = {"pupil": ada, "screen": make_screen(ada.school_class), "admin": admin}
    visitor = Visitor((client_of(users[role]) if role in users else Client()).cookies, monkeypatch)
    places = [(each.path, dict(parse_qsl(each.query))) for each in map(urlsplit, addresses)]
    forms = Forms()
    for path, query in places:
        page = visitor.send("get", path, query, {})
        if page.status_code == 200 and not page.streaming:
            forms.read(path, page.text)

    for path, query in places:
        posted = forms.values["post", path] or SENT_BY_SCRIPTS
        for request in (
            ("get", path, forms.values["get", path] | query, {}),
            ("post", path, query, posted),
        ):
            visitor.spoil_each_value(*request)
            visitor.spoil_the_path(*request)
    assert not visitor.crashes, "\n".join(sorted(visitor.crashes))


def test_a_huge_id_finds_nothing_and_hides_nothing(ada):
    assert [*User.objects.filter(pk__in=[HUGE, ada.pk])] == [ada]
    assert [*User.objects.filter(school_class__in=[HUGE, ada.school_class_id])] == [ada]
    assert not User.objects.filter(school_class=HUGE).exists()
    assert ada in User.objects.exclude(school_class=HUGE)


@pytest.mark.parametrize("number", NUMBERS, ids=lambda number: number[:31])
def test_inside_a_list(number, client_of, admin, school_class):
    client = client_of(admin)
    for text in ("#deck column:N\nsol\tsun", "N. sol = sun\nN. is = ice", "N;sol;sun\nN;is;ice"):
        sent = {"paste": text.replace("N", number)}
        assert client.post("/admin/sets/preview/", sent).status_code == 200
    for address in ("/admin/import/", f"/teacher/classes/{school_class.pk}/import/"):
        sent = {"text": f"Navn;Trinn;Klasse\n{number}. Ada Li;{number};A\nBo Li;1;{number}"}
        preview = client.post(address, sent)
        button = add_button(preview)
        button["shown"] = re.sub(r"(?<=:)\d+", number, button["shown"])
        assert client.post(address, sent | button).status_code < 500
