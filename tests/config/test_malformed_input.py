"""Whatever is sent to any address, or given to either importer, the answer is never a crash."""

import re
from random import Random

import pytest
from django.core.exceptions import ValidationError
from django.db import transaction
from django.test import Client

from cards.importing import exports
from files.errors import FileError
from tests.config.addresses import every_address
from tests.media import found_in, h5p, make_photo_set, picture, sound, upload
from tests.workbooks import FORMS

pytestmark = pytest.mark.slow

VALUES = [
    *("", " ", "0", "1", "2", "-1", "9" * 30, "1e9", "٣", "²", "on", "null", "[]", "{}", "[[", "%"),
    *("\0", "a\r\nb", "../x", "//x", "<b>", "'", "x" * 3000, "🐙", "\u202e", "memory", "matchit"),
    *(
        "3x4",
        "emoji",
        "own",
        "deck:full",
        "cardset:dice",
        "lay",
        "here",
        "blue-1",
        "text",
        "picture",
    ),
]
COMMON = "seen tap card action signal game query seats place version watched panel page sort next"


def test_malformed_forms_at_every_address(deal_as, client_of, ada, admin):
    random, addresses = Random(1), every_address(deal_as, client_of(ada), ada)
    for user in (ada, admin):
        cookies = {name: each.value for name, each in client_of(user).cookies.items()}

        def send(method, address, values=None, cookies=cookies):
            (client := Client()).cookies.load(cookies)
            with transaction.atomic():
                answer = getattr(client, method)(address, values)
                transaction.set_rollback(True)
            assert answer.status_code < 500
            return answer.status_code, answer.getvalue().decode(errors="replace")

        for name, address in addresses.items():
            status, page = send("get", address)
            if status in (403, 404) or name in ("backup", "results_xlsx"):
                continue
            # The page's own fields, as it would send them, with a few of them spoiled.
            usual = dict(re.findall(r'name="([\w-]+)"(?: value="([^"]*)")?', page))
            for method in ("get", "post", "post", "post"):
                names = random.sample([*usual, *COMMON.split()], 6)
                spoiled = {
                    each: random.choices(VALUES, k=random.choice((1, 1, 2))) for each in names
                }
                if method == "post" and random.random() < 0.2:
                    spoiled[names[0]] = upload("x.png", b"x")
                send(method, address, {**usual, **spoiled})


def spoiled(data, random):
    data = bytearray(data)
    for _ in range(random.choice((1, 3, 30))):
        data[random.randrange(len(data))] = random.randrange(256)
    return bytes(data[: random.choice((len(data), len(data), len(data) // 2))])


@pytest.fixture
def in_this_process(monkeypatch):
    """A child process for each file would take minutes."""

    def call(function, *arguments):
        try:
            return function(*arguments)
        except FileError:
            raise
        except BaseException:
            raise FileError("damaged") from None

    for module in ("files.tables", "files.media"):
        monkeypatch.setattr(f"{module}.in_child", call)


def test_malformed_files_of_cards(db, in_this_process):
    random, cards = Random(1), [{"image": {"path": "a.png"}, "audio": [{"path": "a.wav"}]}]
    with exports.write(make_photo_set(pairs=2)) as exported:
        samples = [
            exported.read(),
            h5p(cards, {"content/a.png": picture(), "content/a.wav": sound()}),
        ]
    samples += [
        form([["Norsk", "Engelsk"], ["øks", "axe"], ["ku", "cow"]]) for form in FORMS.values()
    ]
    outcomes = set()
    for sample in [*samples, picture(form="JPEG")] * 25:
        try:
            found = found_in(("x", spoiled(sample, random)))
        except ValidationError:
            outcomes.add("refused")
        else:
            outcomes.add("read")
            assert all(face.is_well_formed for pair in found.pairs for face in pair.faces)
    assert outcomes == {"read", "refused"}


def test_malformed_class_lists(client_of, teacher, school_class, in_this_process):
    random, client = Random(1), client_of(teacher)
    rows = [["Etternavn", "Fornavn", "Klasse"], ["Ås", "Bjørn", "2A"], ["Vik", "Nora", "2A"]]
    for form in [*FORMS.values()] * 8:
        sent = {"file": upload("x", spoiled(form(rows), random))}
        assert client.post(f"/teacher/classes/{school_class.pk}/import/", sent).status_code == 200
    assert not school_class.pupils.exists()
