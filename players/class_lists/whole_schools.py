"""One list with a column for the class, and perhaps the school, fills many classes at once."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from django.db import transaction
from django.utils.translation import gettext as _

from players import names, roster
from players.animals import ANIMALS
from players.audit import audit_log
from players.audit.models import AuditEvent
from players.class_lists.cells import class_key, school_key
from players.class_lists.comparing import Comparison, compare
from players.class_lists.reading import Entry
from players.models import SchoolClass, User
from players.schools.models import School

MOST_ROWS = 20_000
LONGEST_CLASS_NAME, LONGEST_SCHOOL_NAME = 40, 80


class UnnamedSchoolError(Exception):
    """The list names several schools, and the server's own has classes but no name."""


@dataclass
class Part:
    """Says what the list does to one class. A school or class without an id is to be made."""

    school: School
    school_class: SchoolClass
    entries: list[Entry] = field(default_factory=list)
    comparison: Comparison = field(default_factory=lambda: Comparison([], [], [], []))
    problem: str = ""


class Plan:
    def __init__(
        self, entries: list[Entry], admin: User | None, usual: School | None, language: str = "nb"
    ) -> None:
        """Work out what the entries would add. A list without schools is for the usual one.

        Without an admin, it is a command's doing, which may do all that the server's admin may.
        """
        self.admin, self.language = admin, language
        self.left_out = [entry for entry in entries if entry.left_out]
        pupils = [entry for entry in entries if not entry.left_out]
        self._schools = self._find_schools({entry.school: None for entry in pupils}, usual)
        self._classes: dict[tuple[int, str], list[SchoolClass]] = defaultdict(list)
        stored = [school for school in self._schools.values() if school.pk]
        self._names: dict[int, list[names.Name]] = defaultdict(list)
        classes = SchoolClass.objects.in_use().filter(school__in=stored)
        for each in classes.select_related("school"):
            self._classes[each.school_id, class_key(each.name)].append(each)
        there = User.objects.filter(school_class__in=classes)
        for class_id, *name in there.values_list("school_class", "given_name", "family_name"):
            self._names[class_id].append(names.Name(*name))
        self.parts = self._divide(pupils)
        self._hold_back_likely_doubles()

    @property
    def new(self) -> list[Entry]:
        return [x for part in self.parts if not part.problem for x in part.comparison.new]

    @property
    def doubtful(self) -> list[tuple[Part, Entry]]:
        return [
            (part, x) for part in self.parts if not part.problem for x in part.comparison.doubtful
        ]

    def _find_schools(self, given: Collection[str], usual: School | None) -> dict[str, School]:
        """Return the schools that the admin may fill, by the key of their name in the list."""
        may_add = self.admin is None or self.admin.is_admin
        own = self.admin.workplaces.managed if self.admin else list(School.objects.all())
        found = {school_key(each.name): each for each in own if each.name}
        wanted = {school_key(name): name for name in reversed([*given]) if school_key(name)}
        if not wanted:
            return {"": usual} if usual else {}
        unnamed = next((each for each in own if not each.name), None)
        if unnamed and len(wanted) > 1 and unnamed.classes.exists():
            raise UnnamedSchoolError
        for key, name in wanted.items():
            if key not in found and may_add and len(name) <= LONGEST_SCHOOL_NAME:
                found[key], unnamed = unnamed or School(), None
                found[key].name = name
        return found

    def _divide(self, pupils: list[Entry]) -> list[Part]:
        parts: dict[tuple[str, str], Part] = {}
        for entry in pupils:
            key = school_key(entry.school), class_key(entry.class_name)
            if reason := self._reason_to_leave_out(entry, *key):
                self.left_out.append(replace(entry, left_out=reason, may_be_pupil=False))
                continue
            if key not in parts:
                parts[key] = self._part(self._schools[key[0]], entry.class_name)
            parts[key].entries.append(entry)
        for part in parts.values():
            there = self._names.get(part.school_class.pk, [])
            part.comparison = compare(part.entries, there)
            if len(there) + len(part.comparison.new) > len(ANIMALS):
                part.problem = _("A class holds %(count)d pupils.") % {"count": len(ANIMALS)}
        order = names.sort_key_with_numbers
        return sorted(
            parts.values(), key=lambda x: (order(x.school.name), order(x.school_class.name))
        )

    def _reason_to_leave_out(self, entry: Entry, school: str, school_class: str) -> str:
        if school not in self._schools:
            return _("At another school") if school else _("No school is given")
        if not school_class:
            return _("No class is given")
        if len(entry.class_name) > LONGEST_CLASS_NAME:
            return _("The name is longer than %(limit)d characters") % {"limit": LONGEST_CLASS_NAME}
        return ""

    def _part(self, school: School, name: str) -> Part:
        found = self._classes.get((school.pk, class_key(name)), [])
        part = Part(school, found[0] if found else SchoolClass(name=name, language=self.language))
        if len(found) > 1:
            part.problem = _("Several classes have this name. Rename one of them.")
        return part

    def _hold_back_likely_doubles(self) -> None:
        """Doubt a new pupil who may be one that is here already, and that the list lacks there.

        That is one of the same name in another of the list's classes or schools, or one of the
        same family name in the same class.
        """
        listed = {(x.school_class.pk, e.name.key) for x in self.parts for e in x.comparison.present}
        schools = {part.school.pk for part in self.parts}
        missing = [
            (each, name)
            for classes in self._classes.values()
            for each in classes
            for name in self._names[each.pk]
            if each.school_id in schools and name.family and (each.pk, name.key) not in listed
        ]
        elsewhere = {name.key: each for each, name in missing}
        renamed = {(each.pk, name.family.casefold()): name for each, name in missing}
        moved_from: Counter[int] = Counter()
        for part in self.parts:
            new, part.comparison.new[:] = list(part.comparison.new), []
            for entry in new:
                if other := elsewhere.get(entry.name.key):
                    moved_from[other.pk] += other.school_id == part.school.pk
                    where = (
                        other if other.school_id == part.school.pk else f"{other}, {other.school}"
                    )
                    remark = _("A pupil of this name is in %(name)s") % {"name": where}
                elif name := renamed.get((part.school_class.pk, entry.name.family.casefold())):
                    remark = _("Probably %(name)s, who is in the class already") % {"name": name}
                else:
                    part.comparison.new.append(entry)
                    continue
                part.comparison.doubtful.append(replace(entry, remark=remark))
        for part in self.parts:
            if moved_from[part.school_class.pk] > max(
                1, len(self._names[part.school_class.pk]) / 2
            ):
                part.problem = _(
                    "The list has most of its pupils in another class. Move it up first."
                )

    def carry_out(self, ticked: Collection[str] = ()) -> int:
        """Add the new pupils and the doubtful ones whose tags are ticked, and count them.

        Each class is a transaction of its own, so that play goes on meanwhile.
        """
        count = 0
        for part in self.parts:
            doubtful = [entry for entry in part.comparison.doubtful if entry.tag in ticked]
            if not part.problem and (wanted := [*part.comparison.new, *doubtful]):
                count += self._add(part, {entry.tag for entry in wanted})
        return count

    @transaction.atomic
    def _add(self, part: Part, tags: set[str]) -> int:
        """Look everything up again under a lock, so that a list sent twice adds nothing twice."""
        School.objects.select_for_update(no_key=True).order_by("pk").first()
        school = School.objects.called(part.school.name) or part.school
        if school is part.school and school.name:
            school.save(update_fields=["name"] if school.pk else None)
            audit_log.record(self.admin, AuditEvent.ADDED_SCHOOL, school)
        key = class_key(part.school_class.name)
        same = (each for each in school.classes.in_use() if class_key(each.name) == key)
        school_class = next(same, None)
        if school_class is None:
            school_class = school.classes.create(
                name=part.school_class.name,
                language=self.language,
                school_year=school.classes.usual_year(),
            )
            audit_log.record(self.admin, AuditEvent.ADDED_CLASS, school_class)
        roster.lock(school_class)
        comparison = compare(part.entries, school_class.names())
        added = [each.name for each in comparison.new + comparison.doubtful if each.tag in tags]
        roster.add_all(school_class, added)
        audit_log.record(self.admin, AuditEvent.IMPORTED_PUPILS, school_class, len(added))
        return len(added)
