from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.utils import translation

from files.text import tidy
from players.models import SchoolClass, User
from records.learning.knowledge import Status
from school.learning.pupil import summaries

WORDS = {Status.KNOWN: "knows", Status.NEEDS_PRACTICE: "practise", Status.NOT_SURE: "unsure"}


class Command(BaseCommand):
    help = "Prints a class's map: a line for each pupil and each item that the pupil has tried."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--class", dest="class_name", required=True, metavar="NAME", type=tidy)

    def handle(self, *, class_name: str, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        in_use = SchoolClass.objects.in_use()
        found = [each for each in in_use if each.name.casefold() == class_name.casefold()]
        if len(found) != 1:
            raise CommandError(f"{len(found)} classes are called {class_name}.")
        with translation.override(found[0].language):
            for pupil in found[0].pupils_by_name():
                for line in _lines(pupil):
                    self.stdout.write("\t".join(map(tidy, line)))


def _lines(pupil: User) -> Iterator[list[str]]:
    for summary in sorted(summaries(pupil), key=lambda each: each.card_set.slug):
        for item, pair in summary.items.items():
            if word := WORDS.get(summary.knowledge.status(item)):
                mixed = (x for both in summary.mix_ups if pair in both for x in both if x != pair)
                others = ", ".join(other.first.name for other in mixed)
                yield [pupil.given_name, summary.card_set.slug, pair.first.name, word, others]
