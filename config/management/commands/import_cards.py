from argparse import ArgumentParser, ArgumentTypeError
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files import File
from django.core.management import BaseCommand, CommandError, call_command
from django.utils import translation

from cards import languages
from cards.access import Audience
from cards.collection import LONGEST_NAME
from cards.importing import reading
from cards.importing.findings import Findings
from cards.importing.word_lists import Choices, UndecidedError
from cards.importing.word_lists.cells import Block
from cards.models import FEWEST_PAIRS, CardSet
from cards.names import in_default_language
from cards.recording import carried
from config.management import lookup
from files.text import tidy
from games.registry import play_url
from players.audit import audit_log
from players.audit.models import AuditEvent
from players.schools.models import School

AUDIENCES = {"nobody": Audience.NOBODY, "school": Audience.SCHOOL, "public": Audience.PUBLIC}


def _count(text: str) -> int:
    if not text.strip().isdecimal():
        raise ArgumentTypeError(f"{text} is not a whole number.")
    return int(text)


def _blocks(text: str) -> tuple[Block, ...]:
    columns = [_count(each) - 1 for each in text.split(",")]
    if min(columns) < 0 or len({*columns}) < len(columns):
        raise ArgumentTypeError("Columns are numbered from 1, and each is used once.")
    return tuple(zip_longest(columns[::2], columns[1::2]))


def _languages(text: str) -> tuple[str, str]:
    first, _comma, second = text.casefold().replace(" ", "").partition(",")
    if not (languages.is_code(first) and languages.is_code(second)):
        raise ArgumentTypeError("Give one or two codes, as in nb,se.")
    return first, second


class Command(BaseCommand):
    help = "Adds a card set from a word list, an Anki or H5P package, or an export."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", type=Path, help="CSV, TXT, XLSX, XLS, ODS, DOCX, APKG, H5P or our own ZIP"
        )
        parser.add_argument("--name", default="", type=tidy, help="by default, the file's own")
        parser.add_argument("--audience", choices=AUDIENCES, default="school", help="who may play")
        parser.add_argument("--school", default="", type=tidy, help="by default, every school")
        parser.add_argument("--dry-run", action="store_true", help="only read the file")
        lists = parser.add_argument_group("word lists", "Whatever is left out is guessed.")
        lists.add_argument(
            "--columns",
            type=_blocks,
            default=(),
            metavar="N,N",
            help="the columns of the first and second card, from 1; one for equal cards; "
            "1,2,4,5 for two blocks",
        )
        lists.add_argument(
            "--headings", type=_count, metavar="N", help="how many rows stand above the first pair"
        )
        lists.add_argument(
            "--languages",
            type=_languages,
            default=(None, None),
            metavar="CODE,CODE",
            help="as nb,se",
        )
        lists.add_argument("--sheet", default="", metavar="NAME")
        lists.add_argument(
            "--part", type=_count, default=0, metavar="N", help="of a list too long for one set"
        )

    @translation.override("en")
    def handle(self, *, file: Path, name: str, audience: str, dry_run: bool, **rest: Any) -> None:
        if len(name) > LONGEST_NAME:
            raise CommandError(f"--name can be at most {LONGEST_NAME} characters.")
        wanted = Choices(
            sheet=rest.get("sheet", ""),
            blocks=rest.get("columns", ()),
            headings=rest.get("headings"),
            languages=rest.get("languages", (None, None)),
            part=rest.get("part", 0),
        )
        found = self.read(file, name, wanted)
        questions = [f"{text} If not, use --{option}." for option, text in found.questions.items()]
        for remark in found.remarks + questions:
            self.stderr.write(remark, style_func=str)
        if found.for_built_in:
            if not dry_run:
                self.add_recordings(found, rest.get("school", ""))
            for each in chain(*found.for_built_in.values()):
                self.stdout.write(f"{each.word}\t{each.language}")
            return
        if len(found.pairs) < FEWEST_PAIRS:
            raise CommandError(f"{file}: A set needs at least {FEWEST_PAIRS} pairs.")
        if not dry_run:
            self.add(found, AUDIENCES[audience], rest.get("school", ""))
        for pair in found.pairs:
            self.stdout.write("\t".join(face.name for face in pair.faces))

    def read(self, path: Path, name: str, wanted: Choices | None = None) -> Findings:
        found = Findings(names=in_default_language(name))
        try:
            with File(path.open("rb")) as file:
                reading.read(found, [file], wanted=wanted)
        except OSError as error:
            raise CommandError(f"{path}: {error.strerror}.") from None
        except UndecidedError as error:
            parts = [f"--part {n}: {part}" for n, part in enumerate(error.reading.parts, 1)]
            raise CommandError("\n".join([*error.messages, *parts])) from None
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        found.names = found.names or in_default_language(reading.title(file)[:LONGEST_NAME])
        return found

    def add(self, found: Findings, audience: Audience, school: str = "") -> None:
        call_command("migrate", verbosity=0)
        card_set = CardSet(
            names=found.names, audience=audience, school=lookup.school_called(school)
        )
        found.store_files()
        card_set.set_pairs(found.pairs)
        card_set.save()
        carried.add_to(card_set, found.recordings)
        audit_log.record(None, AuditEvent.IMPORTED_CARDS, card_set)
        self.stderr.write(f"Added as {play_url(card_set)}", style_func=str)

    def add_recordings(self, found: Findings, school_name: str) -> None:
        call_command("migrate", verbosity=0)
        school = lookup.school_called(school_name)
        found.store_files()
        for slug, recordings in found.for_built_in.items():
            schools = [school] if school else School.objects.all()
            try:
                told = carried.add_to_built_in(slug, recordings, schools)
            except ValidationError as error:
                raise CommandError(" ".join(error.messages)) from None
            audit_log.record(None, AuditEvent.IMPORTED_CARDS, CardSet.objects.get(slug=slug))
            self.stderr.write(told, style_func=str)
