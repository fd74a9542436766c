"""What pupils had shown that they knew at the end of each month, and the curves of it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from statistics import fmean

from django.utils import timezone

from cards import past
from players.models import User
from records.learning import store
from records.learning.answers import Way
from records.learning.months import Months, month_of
from records.reports.curves import Curve, Point
from school.progress.skills import Skill, Subject, skills_in

MOST_MONTHS = 12

# The names of what one pupil knew, by the month's first day. It begins at the first finding.
Known = dict[date, set[str]]


def latest_months() -> list[date]:
    today = timezone.localdate()
    last = 12 * today.year + today.month - 1
    return [date(n // 12, n % 12 + 1, 1) for n in range(last - MOST_MONTHS + 1, last + 1)]


class Growth:
    """Reads the months of any number of pupils at once."""

    def __init__(self, pupils: Collection[User]) -> None:
        self.months = latest_months()
        self._month_names = {month: month_of(month) for month in self.months}
        languages = {pupil.pk: pupil.language for pupil in pupils}
        rows = store.months_of(languages)
        self._sets = past.sets_called({slug for _pupil, slug, _months in rows})
        past.load_removed_pairs(self._sets)
        self._skills: dict[tuple[str, Way, str], dict[str, Skill]] = {}
        self._known: dict[tuple[int, Subject], Known] = defaultdict(dict)
        self._spellings: dict[str, str] = {}
        for pupil_id, slug, months in rows:
            if slug in self._sets:
                self._add(pupil_id, slug, months, languages[pupil_id])

    def _add(self, pupil_id: int, slug: str, months: Months, language: str) -> None:
        for way in {way for findings in months.values() for way in findings}:
            if (key := (slug, way, language)) not in self._skills:
                self._skills[key] = skills_in(self._sets[slug], way, language)
            skills = self._skills[key]
            by_subject: dict[Subject, set[str]] = {}
            for month, findings in self._month_ends(months, way):
                if findings:
                    by_subject = self._names_by_subject(findings, skills)
                for subject, names in by_subject.items():
                    self._known[pupil_id, subject].setdefault(month, set()).update(names)

    def _names_by_subject(
        self, findings: dict[str, bool], skills: dict[str, Skill]
    ) -> dict[Subject, set[str]]:
        found: dict[Subject, set[str]] = defaultdict(set)
        for item in findings.keys() & skills.keys():
            subject, name = skills[item]
            names = found[subject]  # A subject begins at its first finding, also if that is a gap.
            if findings[item]:
                names.add(self._spelt(name))
        return found

    def _spelt(self, name: str) -> str:
        """Return one spelling for "Sol" and "sol", and leave "Oslo" as it was written."""
        return self._spellings.setdefault(name.casefold(), name)

    def _month_ends(self, months: Months, way: Way) -> Iterator[tuple[date, dict[str, bool]]]:
        """Yield all the findings up to each month's end, or none if it has added nothing."""
        findings: dict[str, bool] = {}
        waiting = sorted(months)
        for month, name in self._month_names.items():
            added: dict[str, bool] = {}
            while waiting and (waiting[0] <= name or month == self.months[-1]):
                added |= months[waiting.pop(0)].get(way, {})
            findings |= added
            yield month, findings if added else {}

    def known(self, pupil: User, subject: Subject) -> Known:
        return self._known.get((pupil.pk, subject), {})

    def knows(self, pupil: User, skill: Skill) -> bool:
        return self._spelt(skill.name) in self.known(pupil, skill.subject).get(self.months[-1], ())

    def curve(self, pupils: Sequence[User], subject: Subject) -> Curve:
        """Return the mean of those who had begun by each month. Nobody counts as 0 before that."""
        each_pupil = [self.known(pupil, subject) for pupil in pupils]
        points = []
        for before, month in zip([date.min, *self.months], self.months, strict=False):
            if counts := [len(known[month]) for known in each_pupil if month in known]:
                same = [len(known[month]) for known in each_pupil if before in known]
                points.append(Point(month, fmean(counts), len(counts), fmean(same or counts)))
        return Curve(str(subject.label), points)

    def curves(self, pupils: Sequence[User]) -> list[Curve]:
        curves = (self.curve(pupils, subject) for subject in Subject)
        return [curve for curve in curves if any(point.value for point in curve.points)]
