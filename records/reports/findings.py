"""What stands out in a pupil's recent play, beyond what luck would give. See `docs/reports.md`."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from records.reports.chance import Share
from records.reports.game_report import REPORTS
from records.reports.played import Played, of_game

RECENT_GAMES = 40  # Of each game.
RECENT = timedelta(days=120)
FEWEST_GAMES = 5
# A test that is tried on many pictures or quantities must be stricter than one that is tried once.
UNLIKELY, UNLIKELY_AMONG_MANY = 0.005, 0.003


class Finding(NamedTuple):
    kind: str
    games: int
    share: Share = Share()
    otherwise: Share = Share()  # What it stands out from.
    quantities: tuple[int, ...] = ()
    colour: str = ""
    grid: str = ""
    moves: tuple[float, ...] = ()  # Per pair, before and now.

    @property
    def is_progress(self) -> bool:
        return self.kind.endswith("_progress")


def _recent(games: Sequence[Played]) -> list[Played]:
    since = timezone.now() - RECENT
    return [game for game in games if game.finished_at > since]


def has_enough(games: Sequence[Played]) -> bool:
    """Return whether the recent play in any one game is enough to say anything."""
    recent = _recent(games)
    return any(report.has_enough(of_game(recent, slug)) for slug, report in REPORTS.items())


def find(games: Sequence[Played]) -> list[Finding]:
    recent = _recent(games)
    return [
        finding
        for slug, report in REPORTS.items()
        if report.has_enough(own := of_game(recent, slug))
        for finding in report.findings(own)
    ]
