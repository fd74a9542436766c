from argparse import ArgumentParser
from collections.abc import Iterator
from datetime import date
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.utils import timezone, translation

from cards.pairs import Pair
from config.management import lookup
from config.management.typed_dates import read_date
from files.text import tidy
from players.models import User
from records.learning.knowledge import Status
from records.learning.ways import usual_way
from school.pupil_knowledge import SetSummary, summaries, summaries_on

WORDS = {
    Status.KNOWN: "knows",
    Status.NEEDS_PRACTICE: "practise",
    Status.NOT_SURE: "unsure",
    Status.LIKELY: "unsure",
}


class Command(BaseCommand):
    help = "Prints a class's map: a line for each pupil and each item that the pupil has tried."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--class", dest="class_name", required=True, metavar="NAME", type=tidy)
        parser.add_argument("--school", default="", metavar="NAME", type=tidy)
        parser.add_argument("--on", metavar="DATE", help="as it was at the end of this day")

    def handle(self, *, class_name: str, school: str, on: str | None, **options: Any) -> None:
        day = timezone.localdate() if on is None else read_date(str(on))
        call_command("migrate", verbosity=0)
        if not (found := lookup.class_called(class_name, lookup.school_called(school))):
            raise CommandError(f"No class is called {class_name}.")
        with translation.override(found.language):
            for pupil in found.pupils_by_name():
                for line in _lines(pupil, day):
                    self.stdout.write("\t".join(map(tidy, line)))


def _lines(pupil: User, day: date) -> Iterator[list[str]]:
    sets = summaries_on(day, pupil) if day < timezone.localdate() else summaries(pupil)
    for summary in sorted(sets, key=lambda each: each.card_set.slug):
        for item, pair in summary.items.items():
            if word := WORDS.get(summary.statuses[item]):
                others = ", ".join(_name(x, summary) for x in summary.mixed_up_with(item))
                name = _name(pair, summary)
                yield [pupil.given_name, summary.card_set.slug, name, word, others]


def _name(pair: Pair, summary: SetSummary) -> str:
    """Put a word such as "heard" first, if the item was not asked in its set's usual way."""
    if summary.way == usual_way(summary.card_set):
        return pair.first.name
    return f"{summary.way or 'matched'} {pair.first.name}"
