"""A finding in a teacher's words, and a game that practises it."""

from collections.abc import Container
from dataclasses import dataclass
from urllib.parse import urlencode

from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _

from cards.matchit import COLOURS, QUANTITIES
from games.memory.grids import GRIDS
from records.templatetags.figures import grid_label
from school.reports.findings import Finding

PICTURES = {
    "blue": _("animals"),
    "green": _("things"),
    "red": _("dice"),
    "yellow": _("numerals"),
    "purple": _("ten frames"),
}
HEADLINES = {
    "mix_up": _("Mixes up %(low)d and %(high)d"),
    "picture": _("Often misses with %(picture)s"),
    "quantities": _("Misses most quantity matches"),
    "forgetting": _("Often forgets where the cards lie"),
    "memory_progress": _("Needs fewer moves in Memory"),
    "match_progress": _("Finds more quantity matches"),
}
GROUNDS = {
    "mix_up": _(
        "Tried %(low)d on %(high)d, or the other way round, "
        "in %(count)d of %(of)d turns where it was possible."
    ),
    "picture": _("Made %(count)d of %(of)d such matches, and %(other)d of %(other_of)d others."),
    "quantities": _("Made %(count)d of %(of)d matches."),
    "forgetting": _("Found a card seen before in %(count)d of %(of)d tries, mostly on %(grid)s."),
    "memory_progress": _("From %(before)s to %(now)s moves per pair."),
    "match_progress": _("From %(other)d of %(other_of)d to %(count)d of %(of)d."),
}
SETS = {
    "blue": "things",
    "green": "things",
    "red": "dice",
    "yellow": "dice",
    "purple": "ten-frames",
}


@dataclass(frozen=True)
class Advice:
    finding: Finding
    card_sets: Container[str]  # Those that the class sees.

    @property
    def headline(self) -> str:
        return str(HEADLINES[self.finding.kind]) % self._values

    @property
    def grounds(self) -> str:
        return str(GROUNDS[self.finding.kind]) % self._values

    @property
    def practice(self) -> tuple[str, str]:
        """A game and its settings."""
        finding = self.finding
        match finding.kind:
            case "forgetting":
                smaller = [*GRIDS][[*GRIDS].index(finding.grid) - 1]
                return "memory", urlencode({"grid": smaller, "pace": "slow"})
            case "picture" if SETS[finding.colour] in self.card_sets:
                return "memory", urlencode({"cards": SETS[finding.colour]})
            case "picture":
                return _own_deck(
                    [*dict.fromkeys([finding.colour, *COLOURS])][:3], [1, 2, 3, 4, 5, 6]
                )
            case "mix_up":
                near = sorted(QUANTITIES, key=lambda n: min(abs(n - x) for x in finding.quantities))
                return _own_deck([*COLOURS], near[:4])
        return _own_deck([*COLOURS], [1, 2, 3, 4])

    @property
    def _values(self) -> dict[str, object]:
        finding = self.finding
        moves = (number_format(round(each, 1), 1) for each in finding.moves)
        return {
            **dict(zip(["count", "of"], finding.share, strict=True)),
            **dict(zip(["other", "other_of"], finding.otherwise, strict=True)),
            **dict(zip(["low", "high"], finding.quantities, strict=False)),
            **dict(zip(["before", "now"], moves, strict=False)),
            "picture": PICTURES.get(finding.colour),
            "grid": grid_label(finding.grid),
        }


def _own_deck(colours: list[str], quantities: list[int]) -> tuple[str, str]:
    cards = [f"{colour}-{quantity}" for colour in colours for quantity in quantities]
    return "matchit", urlencode({"deck": "own", "cards": cards, "tigers": "no"}, doseq=True)
