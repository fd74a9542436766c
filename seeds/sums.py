"""The pairs of a set file that lists only its sums."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from cards.faces import Face
from cards.pairs import Pair
from cards.sums import value_of

_IN_AN_ID = str.maketrans({" ": "", "+": "p", "−": "m", "·": "x", ":": "d"})


def pairs_of(rows: Sequence[str], confused: Iterable[str]) -> list[Pair]:
    """Pair each sum with its answer. A line has sums with commas between.

    Neighbours on a line are look-alikes. The lines in `confused` add no sums, only look-alikes.
    """
    alike: dict[str, list[str]] = {each: [] for row in rows for each in row.split(", ")}
    for line in (*confused, *rows):
        for one, other in pairwise(line.split(", ")):
            alike[one].append(_id(other))
    return [
        Pair(
            Face("text", each),
            Face("text", str(value_of(each))),
            alike=tuple(others),
            fixed_id=_id(each),
        )
        for each, others in alike.items()
    ]


def _id(written: str) -> str:
    return written.translate(_IN_AN_ID)
