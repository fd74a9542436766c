import io
import json
import zipfile

import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from msgspec.structs import replace

from cards import uploads
from cards.access import Audience
from cards.faces import Face
from cards.models import CardSet, Upload
from cards.pairs import Pair, uploads_of
from tests.media import found_in, h5p, picture, sound
from tests.workbooks import zipped

pytestmark = pytest.mark.django_db


@pytest.fixture
def run(tmp_path, capsys):
    def run(data, *flags, name="ukas_ord.csv"):
        (tmp_path / name).write_bytes(data)
        call_command("import_cards", tmp_path / name, *flags)
        return capsys.readouterr()

    return run


def test_export_then_import_gives_an_equal_set(client_of, admin, settings, run):
    found = found_in(("ku.png", picture(1, (900, 500))), ("ku.wav", sound()), ("mø.wav", sound(99)))
    found.store_files()
    cow, moo = (pair.first for pair in found.pairs)
    original = CardSet(names={"nb": "Gård", "en": "Farm"})
    original.set_pairs(
        [
            Pair(replace(cow, credit="Kari, CC BY 4.0", names={"nb": "ku", "en": "cow"}), moo),
            Pair(Face("quantity", "dice-3"), Face("clock", "3:05")),
            Pair(Face("shape", "star"), Face("text", '=A1 <b>"')),
            Pair(Face("emoji", "🍎", {"nn": "eple"})),
        ]
    )
    original.save()
    files = {name: uploads.read(name) for name in uploads_of(original.pairs)}
    exported = client_of(admin).get(f"/admin/sets/{original.pk}/export/")
    assert exported["Content-Disposition"] == 'attachment; filename="gard.vriogvend"'
    data = exported.getvalue()
    Upload.objects.all().delete()

    run(data, name="x.zip")
    imported = CardSet.objects.latest("pk")
    assert (imported.slug, imported.names) == ("gard-2", original.names)
    assert imported.pairs == original.pairs
    assert {name: uploads.read(name) for name in files} == files
    assert len(zipfile.ZipFile(io.BytesIO(data)).namelist()) == 4


NAME = "0" * 32


@pytest.mark.parametrize(
    ("face", "files", "reason"),
    [
        ({"kind": "picture", "value": "../secret-key", "names": {"nb": "x"}}, {}, "skadet"),
        ({"kind": "picture", "value": f"{NAME}.jpg", "names": {"nb": "x"}}, {}, "mangler"),
        ({"kind": "picture", "value": f"{NAME}.jpg"}, {f"files/{NAME}.jpg": picture()}, "skadet"),
        (
            {"kind": "sound", "sound": f"{NAME}.mp3", "names": {"nb": "x"}},
            {f"files/{NAME}.mp3": "<html>"},
            "ikke et bilde",
        ),
        ({"kind": "quantity", "value": "dice-11"}, {}, "skadet"),
        ({"kind": "shape", "value": "blob"}, {}, "skadet"),
        ({"kind": "video", "value": "x"}, {}, "skadet"),
        ({"kind": "text", "value": 5}, {}, "skadet"),
    ],
)
def test_a_faulty_export_is_refused_whole(face, files, reason):
    contents = json.dumps({"format": 1, "names": {}, "pairs": [{"first": face}]})
    with pytest.raises(ValidationError, match=reason):
        found_in(("x.zip", zipped({"card-set.json": contents, **files})))


def test_an_export_from_a_later_format_says_so():
    with pytest.raises(ValidationError, match="nyere"):
        found_in(("x.zip", zipped({"card-set.json": '{"format": 2}'})))


def test_the_command_tells_what_it_read_and_what_it_skipped(run):
    said = run(b"Norsk;Engelsk\nhund;dog\nkatt;cat\nku;\n")
    assert said.out == "hund\tdog\nkatt\tcat\n"
    assert "Row 4 (ku) was skipped: One of the two cards is missing." in said.err
    added = CardSet.objects.latest("pk")
    assert (str(added), added.size, added.audience) == ("ukas ord", 2, Audience.SCHOOL)


def test_a_dry_run_or_a_refusal_stores_nothing(run):
    files = {f"content/{n}.png": picture(n) for n in range(2)}
    cards = [{"image": {"path": f"{n}.png"}, "imageAlt": f"b{n}"} for n in range(2)]
    assert run(h5p(cards, files), "--dry-run").out == "b0\tb0\nb1\tb1\n"
    with pytest.raises(CommandError, match="at least 2 pairs"):
        run(h5p(cards[:1], files))
    assert not CardSet.objects.filter(is_built_in=False).exists()
    assert not Upload.objects.exists()
