from fractions import Fraction

import pytest

from cards import rivals, sums
from cards.faces import Face
from cards.pairs import Pair


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *((each, 12) for each in ["12", "3 · 4", "2x6", "2 × 6 =", "24 : 2", "20 − 8 = ?"]),
        ("2 + 2 * 5", 12),
        ("30 : 10", 3),
        ("1/2", Fraction(1, 2)),
        ("0,5", Fraction(1, 2)),
        *((each, None) for each in ["3:00", "12:30", "4 + ? = 5", "5 : 0", "x", "sol", "3 +", "٣"]),
    ],
)
def test_the_value_of_a_sum(text, value):
    assert sums.value_of(text) == value


def test_items_with_one_answer_are_kept_apart():
    texts = {"a": ("3 · 4", "12"), "b": ("2 · 6", "tolv"), "c": ("3 · 5", "15")}
    items = {item: Pair(*map(Face.typed, faces)) for item, faces in texts.items()}

    assert rivals.kept_apart(items) == {"a": ["b"], "b": ["a"], "c": []}
    assert rivals.without_rivals(["b", "gone", "a", "c", "b"], items) == ["b", "c"]
