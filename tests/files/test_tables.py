import io
import os
import time

import pytest
import xlsxwriter

from files import child
from files.errors import FileError
from files.tables import read_file, read_text
from tests.workbooks import FORMS, xlsx, zipped

COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504)


def cells(sheets):
    return [(row.number, *row.cells) for row in sheets[0].rows]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_rows(form):
    rows = [["Blåbær", "søt; sur"], [], ["Ærlig", 'Øy, "Å"'], ["", 7]]
    found = [row[1:] for row in cells(read_file(FORMS[form](rows)))]
    assert found == [("Blåbær", "søt; sur"), ("Ærlig", 'Øy, "Å"'), ("", "7")]


def test_rows_keep_the_numbers_that_the_teacher_sees():
    assert cells(read_text("sep=;\n\na;b\n")) == [(3, "a", "b")]
    assert cells(read_file(xlsx([[], [], ["", "b"]]))) == [(3, "", "b")]


@pytest.mark.parametrize(
    "data",
    [
        "Åse\nBjørn\n".encode().decode("cp1252").encode(),
        "Åse\n".encode() + "Bjørn\n".encode("cp1252"),
        "A\u030ase\u00a0\n\u200bBjørn\0\n".encode(),
    ],
    ids=["saved twice", "two encodings", "decomposed and invisible"],
)
def test_garbled_letters_are_mended(data):
    assert cells(read_file(data)) == [(1, "Åse"), (2, "Bjørn")]


def test_a_stray_quotation_mark_swallows_nothing():
    assert cells(read_text('"Ada\nEmil\n')) == [(1, '"Ada'), (2, "Emil")]


def far_corner():
    with io.BytesIO() as file:
        with xlsxwriter.Workbook(file) as book:
            sheet = book.add_worksheet()
            sheet.write("A1", "a")
            sheet.write("XFD1048576", "b")
        return file.getvalue()


REFUSED = {
    "5 MB": (lambda: b"a" * (5 * 2**20 + 1), "større enn 5 MB"),
    "rows": (lambda: b"Ada\n" * 5001, "mer enn 5000 rader"),
    "rows in a workbook": (lambda: xlsx([["Ada"]] * 5001), "mer enn 5000 rader"),
    "columns": (lambda: b"a;" * 501, "mer enn 500 kolonner"),
    "bomb": (lambda: zipped({"xl/a.xml": bytes(51 * 2**20)}), "50 MB når den pakkes ut"),
    "sparse": (far_corner, "for tung|skadet"),
    "locked xlsx": (lambda: COMPOUND + "EncryptedPackage".encode("utf-16-le"), "låst med passord"),
    "locked ods": (
        lambda: zipped({"mimetype": "spreadsheet", "META-INF/manifest.xml": "<encryption-data/>"}),
        "låst med passord",
    ),
    "cut off": (lambda: xlsx([["Ada"]])[:900], "skadet"),
    "Word": (lambda: zipped({"word/document.xml": ""}), "ikke et regneark"),
    "PDF": (lambda: b"%PDF-1.7\nAda", "ikke et regneark"),
    "web page": (lambda: b"<html><table>", "ikke et regneark"),
    "picture": (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "ikke et regneark"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_cannot_be_read_is_refused_in_plain_words(name):
    make, words = REFUSED[name]
    with pytest.raises(FileError, match=words):
        read_file(make())


def test_the_limits_themselves_are_allowed():
    assert len(read_file(b"Ada\n\n" * 5000)[0].rows) == 5000


def test_a_child_process_runs_at_the_lowest_priority_and_is_stopped_in_time(monkeypatch):
    assert child.in_child(os.nice, 0) == 19
    monkeypatch.setattr(child, "SECONDS", 0.2)
    with pytest.raises(FileError, match="for tung"):
        child.in_child(time.sleep, 30)
