"""A spoiled Word file, Anki or H5P package or PIFU-IMS export is read or refused, and no more.

What is spoiled is the content of a package, since a zip's checksums would hide the readers.
"""

import io
import os
import re
from random import Random
from zipfile import ZipFile

import pytest
from django.core.exceptions import ValidationError

from files.class_lists import reading
from files.errors import FileError
from files.tables import read_class_list
from tests.documents import apkg, docx, group, member, membership, person, pifu, table
from tests.media import found_in, h5p
from tests.workbooks import zipped

pytestmark = pytest.mark.slow

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "40"))
WORDS = [("hund", "dog"), ("katt", "cat"), ("ku", "cow")]
NOTES = [(1, *each) for each in WORDS], {1: ["Front", "Back"]}
CARDS = {
    "word": docx("Uke 3", table(*WORDS), "sol - sun", "måne - moon"),
    "anki": apkg(*NOTES),
    "older anki": apkg(*NOTES, name="collection.anki21"),
    "flashcards": h5p(
        [{"text": text, "answer": answer} for text, answer in WORDS], mainLibrary="H5P.Flashcards"
    ),
}
PUPILS = {
    "word": docx(table(("Fornavn", "Etternavn"), ("Ada", "Li"), ("Bo", "Nes"))),
    "pifu": pifu(
        person("p1", "Ada", "Li"),
        person("p2", "Bo", "Nes"),
        group("s1", "Ås skole", "skole"),
        group("a", "2A"),
        membership("a", member("p1", end="2027-06-20"), member("p2")),
    ),
}
ODD = [b"", b"0", b"-1", b"9" * 30, b"null", b"[]", b"&#0;", b"<b>", "²".encode(), b"x" * 3000]
VALUE = re.compile(rb'(?<=>)[^<>]+(?=<)|(?<=")[\w .-]+(?=")')
ELEMENT = re.compile(rb"<([\w:]+)[^<>]*>(?=(.*?</\1>))")


def spoiled(data, random):
    if data.startswith(b"PK"):
        with ZipFile(io.BytesIO(data)) as archive:
            entries = {name: archive.read(name) for name in archive.namelist()}
        name = random.choice([*entries])
        return zipped({**entries, name: spoiled(entries[name], random)})
    values = [(each.span(), random.choice(ODD)) for each in VALUE.finditer(data)]
    elements = [
        ((each.start(), each.end(2)), (each[0] + each[2]) * random.choice((0, 2)))
        for each in ELEMENT.finditer(data)
    ]
    place = random.randrange(len(data))
    byte = [((place, place + 1), random.randbytes(1))]
    (start, end), new = random.choice(random.choice([x for x in (values, elements, byte) if x]))
    return data[:start] + new + data[end:]


@pytest.mark.parametrize("kind", CARDS)
def test_spoiled_cards(db, kind):
    random, read = Random(1), 0
    for _ in range(ROUNDS):
        try:
            found = found_in(("x", spoiled(CARDS[kind], random)))
        except ValidationError:
            continue
        read += bool(found.pairs)
        assert all(face.is_well_formed for pair in found.pairs for face in pair.faces)
    assert read


@pytest.mark.parametrize("kind", PUPILS)
def test_spoiled_class_lists(kind):
    random, read = Random(1), 0
    for _ in range(ROUNDS):
        try:
            sheets = read_class_list(spoiled(PUPILS[kind], random))
            found = reading.read(sheets, "2A", reading.Choices())
        except FileError:
            continue
        read += 1
        assert all(entry.name[0] for entry in found.entries if not entry.left_out)
    assert read
