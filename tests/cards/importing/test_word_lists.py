import pytest
from django.core.exceptions import ValidationError

from cards.faces import Face, Pair
from tests.media import found_in
from tests.workbooks import FORMS, xlsx

ROWS = [["blåbær", "blueberry"], ["øks", "axe"], ["ja, takk", "yes, please"], ["2 + 2", "4"]]
PAIRS = [Pair(Face("text", first), Face("text", second)) for first, second in ROWS]
LAYOUTS = [
    ROWS,
    [["Norsk", "Engelsk"], *ROWS],
    [["Gloser uke 12"], [], ["Kort 1", "Kort 2"], *ROWS],
    [["Ting vi tar med på tur"], *ROWS],
    [[], ROWS[0], ["", ""], [], *ROWS[1:], []],
    [["", *row] for row in ROWS],
    [["Nr", "Ord", "Oversettelse"], *([n, *row] for n, row in enumerate(ROWS, 1))],
]


@pytest.mark.parametrize("form", FORMS)
def test_the_same_set_whatever_the_form_and_layout(form):
    for rows in LAYOUTS[2:3] if form in ("xls", "ods") else LAYOUTS:
        assert found_in(("ord", FORMS[form](rows))).pairs == PAIRS, rows


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("hund\tdog\r\nkatt\tcat\r\n", ["hund – dog", "katt – cat"]),
        ("hund = dog\nkatt=cat", ["hund – dog", "katt – cat"]),
        ("hund - dog\nkatt – cat", ["hund – dog", "katt – cat"]),
        ("5 - 2 = 3\n1 + 1 = 2", ["5 - 2 – 3", "1 + 1 – 2"]),
        ("0,5 = en halv\n0,25 = en kvart", ["0,5 – en halv", "0,25 – en kvart"]),
        ("sol\nis\nbil", ["sol", "is", "bil"]),
        ("sol, is, bil", ["sol", "is", "bil"]),
        ("1\ten\n2\tto\n3\ttre", ["1 – en", "2 – to", "3 – tre"]),
        ("hund = dog\nkatt = cat\nsol", ["hund – dog", "katt – cat", "sol"]),
        (
            "stor = big, large\nliten = small, little",
            ["stor – big, large", "liten – small, little"],
        ),
        ("2 + 2 =,4\n3 + ? = 5,2\n1 + 2 = ?,3", ["2 + 2 = – 4", "3 + ? = 5 – 2", "1 + 2 = ? – 3"]),
        ("ti - to = åtte\nku -> cow", ["ti - to – åtte", "ku – cow"]),
        ("1 - en\nkatt –cat", ["1 – en", "katt – cat"]),
        ("5 - 2\n5 - 3", ["5 - 2", "5 - 3"]),
        ("hund: dog\nkatt: cat", ["hund – dog", "katt – cat"]),
        ("1. hund = dog\n2. katt = cat", ["hund – dog", "katt – cat"]),
        ("• hund - dog\n• katt - cat", ["hund – dog", "katt – cat"]),
        ("1.\thund\n2.\tkatt", ["hund", "katt"]),
        ("hund\tdog\nkatt = cat", ["hund – dog", "katt – cat"]),
        ("sol\tsun\nis\tice\na\nb\nc\nd\ne", ["sol – sun", "is – ice"]),
        ("Engelsk 3B\nNorsk = Polsk\nhund = pies", ["hund – pies"]),
        ("3B\tHøsten\nEntall\tFlertall\nku\tkyr", ["ku – kyr"]),
        ("venstre\tleft\nsvar\tanswer", ["venstre – left", "svar – answer"]),
        ("sol\nis\nhund = dog", ["sol", "is", "hund – dog"]),
    ],
)
def test_pasted_and_typed_text(text, pairs):
    assert [str(pair) for pair in found_in(text=text).pairs] == pairs


def test_an_emoji_is_known_from_a_word():
    [pair] = found_in(text="👩‍🚒\tbrannmann").pairs
    assert [face.kind for face in pair.faces] == ["emoji", "text"]


def test_whole_numbers_in_a_spreadsheet_have_no_decimals():
    assert str(found_in(("tall.xlsx", xlsx([[7, "sju"], [8, "åtte"]]))).pairs[0]) == "7 – sju"


def test_what_is_skipped_is_told_with_its_text():
    found = found_in(text=f"hund\tdog\nkatt\t\nbikkje\tDog\n{'a' * 61}\tb\nku\tcow")
    assert [str(pair) for pair in found.pairs] == ["hund – dog", "ku – cow"]
    assert found.remarks == [
        "Rad 2 (katt) ble hoppet over: Ett av de to kortene mangler.",
        "Rad 3 (bikkje = Dog) ble hoppet over: "
        "«Dog» ville også passet til et kort i paret «hund – dog».",
        f"Rad 4 ({'a' * 61} = b) ble hoppet over: Et kort har plass til 60 tegn.",
    ]


def test_too_many_pairs_are_refused():
    with pytest.raises(ValidationError, match="høyst 500 par"):
        found_in(text="\n".join(f"ord{n}\tword{n}" for n in range(501)))
