from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files import File
from django.core.management import BaseCommand, CommandError, call_command
from django.utils import translation

from cards.importing import reading
from cards.importing.findings import Findings
from cards.models import FEWEST_PAIRS, LONGEST_NAME, Audience, CardSet
from cards.names import in_default_language
from files.text import tidy
from players.audit import audit_log
from players.audit.models import AuditEvent
from players.management import lookup

AUDIENCES = {"nobody": Audience.NOBODY, "school": Audience.SCHOOL, "public": Audience.PUBLIC}


class Command(BaseCommand):
    help = "Adds a card set from a word list, an H5P Memory Game or an export."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="CSV, TXT, XLSX, XLS, ODS, H5P or our own ZIP")
        parser.add_argument("--name", default="", type=tidy, help="by default, the file's own")
        parser.add_argument("--audience", choices=AUDIENCES, default="school", help="who may play")
        parser.add_argument("--school", default="", type=tidy, help="by default, every school")
        parser.add_argument("--dry-run", action="store_true", help="only read the file")

    @translation.override("en")
    def handle(self, *, file: Path, name: str, audience: str, dry_run: bool, **rest: Any) -> None:
        if len(name) > LONGEST_NAME:
            raise CommandError(f"--name can be at most {LONGEST_NAME} characters.")
        found = self.read(file, name)
        for remark in found.remarks:
            self.stderr.write(remark, style_func=str)
        if len(found.pairs) < FEWEST_PAIRS:
            raise CommandError(f"{file}: A set needs at least {FEWEST_PAIRS} pairs.")
        if not dry_run:
            self.add(found, AUDIENCES[audience], rest.get("school", ""))
        for pair in found.pairs:
            self.stdout.write("\t".join(face.name for face in pair.faces))

    def read(self, path: Path, name: str) -> Findings:
        found = Findings(names=in_default_language(name))
        try:
            with File(path.open("rb")) as file:
                reading.read(found, [file])
        except OSError as error:
            raise CommandError(f"{path}: {error.strerror}.") from None
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        found.names = found.names or in_default_language(reading.title(file)[:LONGEST_NAME])
        return found

    def add(self, found: Findings, audience: Audience, school: str = "") -> None:
        call_command("migrate", interactive=False, verbosity=0)
        card_set = CardSet(
            names=found.names, audience=audience, school=lookup.school_called(school)
        )
        found.store_files()
        card_set.set_pairs(found.pairs)
        card_set.save()
        audit_log.record(None, AuditEvent.IMPORTED_CARDS, card_set)
        self.stderr.write(f"Added as {card_set.play_url}", style_func=str)
