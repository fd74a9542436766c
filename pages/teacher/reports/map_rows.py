"""One pupil's row on the class's map, with a cell for each item."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.utils.functional import cached_property

from games.templatetags.parts import part
from players.models import User
from records.learning.knowledge import Status
from school.pupil_knowledge import SetSummary

# There is no total to compare these with, since what has not been asked is not a gap.
COUNTED = (Status.KNOWN, Status.LIKELY, Status.NEEDS_PRACTICE)


class Cell(NamedTuple):
    item: str
    status: Status
    is_mixed_up: bool
    marked_on: date | None  # Set when the status is a teacher's own mark.

    @property
    def is_gap(self) -> bool:
        return self.status == Status.NEEDS_PRACTICE and not self.is_mixed_up

    def in_words(self, finds: str) -> str:
        """Return what the cell says, as HTML."""
        return part(
            "learning/_cell.html",
            status=self.status,
            is_mixed_up=self.is_mixed_up,
            marked_on=self.marked_on,
            finds=finds,
        )


@dataclass(frozen=True)
class Row:
    pupil: User
    summary: SetSummary

    @cached_property
    def cells(self) -> list[Cell]:
        summary = self.summary
        return [
            Cell(item, status, bool(summary.mixed_up_with(item)), summary.marked_on(item))
            for item, status in summary.statuses.items()
        ]

    @property
    def counts(self) -> list[int]:
        statuses = [cell.status for cell in self.cells]
        return [statuses.count(status) for status in COUNTED]
