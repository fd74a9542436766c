"""Classes and groups."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from statistics import median_low
from typing import Any, ClassVar, Self

from django.conf import settings
from django.db import models, transaction
from django.db.models import OuterRef, Subquery
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from common import names
from common.names import Name
from players import grades, rights
from players.grades import Grade
from players.models.roles import STAFF_ROLES
from players.models.users import User
from players.needs import ClassSound
from players.rights import Right
from players.schools.models import School
from players.signin.codes import new_code
from players.written_once import Columns, written_once

LONGEST_OPEN_LESSON = timedelta(hours=4)
JULY = 7
PAUSES_REMEMBERED = 10
_PUPIL = Columns(User)


def this_school_year() -> int:
    """Return the year in which this school year began.

    It is taken to begin in July, when classes are being set up.
    """
    today = timezone.localdate()
    return today.year if today.month >= JULY else today.year - 1


def year_label(year: int) -> str:
    return f"{year}/{(year + 1) % 100:02}"


class SchoolClassQuerySet(models.QuerySet["SchoolClass"]):
    def visible_to(self, user: User, right: Right = Right.MANAGE) -> Self:
        return self.filter(rights.over_classes(user, right))

    def in_use(self) -> Self:
        """Return the classes that children can sign in to."""
        return self.classrooms().filter(is_archived=False)

    def classrooms(self) -> Self:
        return self.filter(is_group=False)

    def groups(self) -> Self:
        return self.filter(is_group=True)

    def usual_year(self) -> int:
        """Return the school year for a new class: the next, if most of these have been moved up."""
        years = self.in_use().values_list("school_year", flat=True)
        return max(this_school_year(), median_low([*years] or [0]))

    def open_for_too_long(self) -> Self:
        """Return those whose lesson was opened by a clock that was ahead."""
        return self.filter(open_until__gt=timezone.now() + LONGEST_OPEN_LESSON)


class SchoolClass(models.Model):
    """The table that classes and groups share, so that tasks, tables and reports serve both.

    A row is read as a `Classroom` or as a `PupilGroup`. The methods here suit a class, and a group
    overrides those that differ.
    """

    school = models.ForeignKey(School, models.PROTECT, related_name="classes", blank=True)
    is_group = models.BooleanField(default=False)
    members: "models.ManyToManyField[User, Any]" = models.ManyToManyField(
        "User", related_name="groups", blank=True
    )
    name = models.CharField(_("name of the class"), max_length=40)
    language = models.CharField(
        _("the pupils' language"), max_length=8, choices=settings.LANGUAGES, default="nb"
    )
    teachers: "models.ManyToManyField[User, Any]" = models.ManyToManyField(
        "User",
        verbose_name=_("teachers"),
        related_name="classes",
        limit_choices_to={"role__in": STAFF_ROLES},
    )
    created_at = models.DateTimeField(default=timezone.now)
    school_year = models.PositiveSmallIntegerField(default=this_school_year)
    is_archived = models.BooleanField(default=False)
    grade = models.PositiveSmallIntegerField(_("grade"), choices=Grade, null=True, blank=True)
    # The settings that a teacher has changed, which therefore no longer follow the grade.
    own_settings = models.JSONField(default=list, blank=True)
    # The sets and decks that a teacher has ticked whatever the grade, as in "deck:full".
    own_cards = models.JSONField(default=list, blank=True)

    # The whole alphabet in small letters, in the order that the class meets it. Empty until typed.
    letter_order = models.CharField(max_length=64, blank=True, default="")
    # How many of them are taught, by the first day that this holds for, as in "2026-08-24".
    letter_marks = models.JSONField(default=dict, blank=True)
    # Each earlier order with its marks, by the day that it was replaced.
    past_letters = models.JSONField(default=dict, blank=True)

    shows_leaderboards = models.BooleanField(_("pupils see the leaderboards"), default=True)
    leaderboards_since = models.DateTimeField(null=True, blank=True)
    shows_clock = models.BooleanField(_("pupils see the clock"), default=True)
    slow_turn_back = models.BooleanField(_("cards turn back slowly"), default=False)
    sound = models.CharField(max_length=8, choices=ClassSound, default=ClassSound.ON.value)
    heard_in = models.CharField(max_length=3, blank=True, default="")  # See `Needs`.

    games_off = models.JSONField(default=list, blank=True)  # Their slugs.
    # The games that open once the day's tasks are done. None is all of them.
    games_after_tasks = models.JSONField(null=True, blank=True)
    daily_minutes = models.PositiveSmallIntegerField(null=True, blank=True)

    code = models.CharField(max_length=16, unique=True, default=new_code)
    allows_pictures = models.BooleanField(
        _("pupils sign in with their animal and three secret pictures"), default=True
    )
    allows_cards = models.BooleanField(
        _("pupils sign in with a personal QR card or link"), default=True
    )
    animal_is_enough = models.BooleanField(
        _("on the class's own tablets, tapping the animal is enough"), default=False
    )
    paused_at = models.DateTimeField(null=True, blank=True)
    paused_seconds = models.FloatField(default=0)  # In all the pauses that are over.
    # The start and end of the latest of them, as timestamps.
    latest_pauses = models.JSONField(default=list, blank=True)
    open_until = models.DateTimeField(null=True, blank=True)
    opened_by = models.ForeignKey("User", models.SET_NULL, related_name="+", null=True, blank=True)
    # When it was last archived or taken back into use.
    archiving_changed_at = models.DateTimeField(null=True, blank=True)
    # The server's address on the printed poster.
    printed_address = models.CharField(max_length=300, blank=True)

    objects = SchoolClassQuerySet.as_manager()

    GIVES_ONLY_PRACTICE: ClassVar[bool] = False  # Whether every task in its plan is practice.

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        if self.school_id is None:
            self.school = School.objects.oldest()
        super().save(**options)

    @classmethod
    def from_db(cls, db: Any, field_names: Any, values: Any, **options: Any) -> Any:
        row = super().from_db(db, field_names, values, **options)
        row.after_reading()
        return row

    def after_reading(self) -> None:
        if "is_group" in vars(self):  # Or it was left out of the query.
            self.__class__ = PupilGroup if self.is_group else Classroom

    def set_grade(self, grade: int | None) -> None:
        """Store the grade, and its defaults for the settings that no teacher has changed."""
        before, now = grades.defaults_for(self.grade), grades.defaults_for(grade)
        following = [
            name
            for name in now
            if name not in self.own_settings and getattr(self, name) == before[name]
        ]
        for name in following:
            setattr(self, name, now[name])
        self.grade = grade
        self.save(update_fields=["grade", *following])

    @transaction.atomic
    def move_up(self, name: str, school_year: int) -> None:
        """Store the class's new name and year. Its grade follows, and last year's mark goes."""
        years = school_year - self.school_year
        self.name, self.school_year = name, school_year
        self.save(update_fields=["name", "school_year"])
        if years > 0:
            self.replace_letters(self.letter_order, {})
        if years and self.grade is not None:
            self.set_grade(grades.after(years, self.grade, name, school_year))

    def replace_letters(self, order: str, marks: dict[str, int]) -> None:
        """Store an order and marks that hold from today. Earlier days keep theirs."""
        if self.letter_marks:
            today = timezone.localdate().isoformat()
            self.past_letters.setdefault(today, [self.letter_order, self.letter_marks])
        self.letter_order, self.letter_marks = order, marks
        self.save(update_fields=["letter_order", "letter_marks", "past_letters"])

    def letters_on(self, day: date) -> tuple[str, list[int]]:
        """Return a day's order, and where the mark had stood in turn. The last is that day's."""
        order, marks = self.letter_order, self.letter_marks
        if replaced_later := [each for each in self.past_letters if each > day.isoformat()]:
            order, marks = self.past_letters[min(replaced_later)]
        return order, [mark for since, mark in sorted(marks.items()) if since <= day.isoformat()]

    @property
    def is_open(self) -> bool:
        return self.open_until is not None and timezone.now() < self.open_until

    def sign_everyone_out(self) -> None:
        self.open_until = None  # Or one tap would sign them in again.
        self.save(update_fields=["open_until"])
        for pupil in self.pupils.all():
            pupil.sign_out_everywhere()

    @property
    def is_paused(self) -> bool:
        return self.paused_at is not None

    @property
    def unpaused_time(self) -> float:
        """Return the time in seconds, on a clock that stands still during a pause."""
        return (self.paused_at or timezone.now()).timestamp() - self.paused_seconds

    def set_paused(self, is_paused: bool) -> None:
        now = timezone.now()
        if self.paused_at:
            self.paused_seconds += (now - self.paused_at).total_seconds()
            ended = [self.paused_at.timestamp(), now.timestamp()]
            self.latest_pauses = [*self.latest_pauses, ended][-PAUSES_REMEMBERED:]
        self.paused_at = now if is_paused else None
        self.save(update_fields=["paused_at", "paused_seconds", "latest_pauses"])
        self._pass_pause_on()

    def _pass_pause_on(self) -> None:
        if not self.is_paused:  # A class's teacher can always let the class play.
            self.pupils.update(paused_by=None)

    def set_silenced(self, is_silenced: bool) -> None:
        """Turn the pupils' sound off for the rest of the day, or give it back."""
        self.enrolled().update(silenced_on=timezone.localdate() if is_silenced else None)

    def unpaused_since(self, moment: datetime) -> timedelta:
        """Return how long the class has been free to play since a moment in this lesson."""
        since, until = moment.timestamp(), (self.paused_at or timezone.now()).timestamp()
        paused = sum(max(0, end - max(start, since)) for start, end in self.latest_pauses)
        return timedelta(seconds=max(0, until - since - paused))

    @property
    def sign_in_path(self) -> str:
        return reverse("class_page", args=[self.code])

    @property
    def school_year_label(self) -> str:
        return year_label(self.school_year)

    @property
    def stamp(self) -> str:
        """Return a text that changes when the class is renamed, moved up, archived or restored."""
        archived = self.archiving_changed_at
        return f"{self.name} {self.school_year}" + (f" {archived.timestamp()}" if archived else "")

    @property
    def is_from_last_year(self) -> bool:
        return self.school_year < this_school_year()

    def enrolled(self) -> models.QuerySet[User]:
        """Return a class's pupils, or a group's members."""
        return self.pupils.all()

    def games_off_for_anyone(self) -> set[str]:
        """Return the games that are turned off for the class, or for one of a group's members."""
        return set(self.games_off)

    def groups_within(self) -> models.QuerySet["SchoolClass"]:
        """Return the groups that have members in this class. A group has none within it."""
        return SchoolClass.objects.filter(members__in=self.enrolled()).distinct()

    def let_go(self, pupils: Iterable[User]) -> list[User]:
        """Return those of the pupils who play on in a pause. A class's pause holds them all."""
        return []

    def may_name(self, other: "SchoolClass") -> bool:
        """Return whether this one's pages may show the name of another class or group."""
        return True

    def pupils_by_name(self) -> list[User]:
        pupils = _PUPIL.read_all(_pupils_in(self.pk))
        for pupil in pupils:
            pupil.school_class = self
        return by_name(pupils)

    def names(self) -> list[Name]:
        return [pupil.name for pupil in self.pupils.all()]


class OneKindManager(models.Manager[Any]):
    def __init__(self, are_groups: bool) -> None:
        super().__init__()
        self._are_groups = are_groups

    def get_queryset(self) -> SchoolClassQuerySet:
        return SchoolClassQuerySet(self.model, using=self._db).filter(is_group=self._are_groups)


class Classroom(SchoolClass):
    """A class. It has pupils of its own, who sign in through it and are deleted with it."""

    objects: ClassVar[Any] = OneKindManager(are_groups=False)

    class Meta:
        proxy = True


class PupilGroup(SchoolClass):
    """A group, which borrows its members from the school's classes.

    It has no sign-in, school year or settings of its own, and leaves those columns unused.
    """

    objects: ClassVar[Any] = OneKindManager(are_groups=True)

    GIVES_ONLY_PRACTICE = True

    class Meta:
        proxy = True

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.is_group = True

    @property
    def is_from_last_year(self) -> bool:
        return False

    def enrolled(self) -> models.QuerySet[User]:
        members: models.QuerySet[User] = self.members.filter(school_class__is_archived=False)
        return members.select_related("school_class")

    def games_off_for_anyone(self) -> set[str]:
        lists = self.enrolled().values_list("school_class__games_off", flat=True)
        return {slug for each in lists for slug in each}

    def pupils_by_name(self) -> list[User]:
        pupils = by_name(self.enrolled())
        _tell_apart_by_class(pupils)
        return pupils

    def groups_within(self) -> models.QuerySet[SchoolClass]:
        return SchoolClass.objects.none()

    def let_go(self, pupils: Iterable[User]) -> list[User]:
        return [pupil for pupil in pupils if pupil.paused_by_id is None]

    def may_name(self, other: SchoolClass) -> bool:
        """Hide one group from another, since its name can say why a child is in it."""
        return other == self or not isinstance(other, PupilGroup)

    def _pass_pause_on(self) -> None:
        follow_group_pauses(self.members.all())


def pupils_visible_to(user: User, right: Right = Right.MANAGE) -> models.QuerySet[User]:
    classes = SchoolClass.objects.visible_to(user, right)
    return User.objects.filter(rights.over_pupils(classes))


def follow_group_pauses(pupils: models.QuerySet[User]) -> None:
    paused = SchoolClass.objects.filter(members=OuterRef("pk")).exclude(paused_at=None)
    pupils.update(paused_by=Subquery(paused.values("pk")[:1]))


@written_once
def _pupils_in(class_id: int) -> Any:
    return User.objects.filter(school_class=class_id).values_list(*_PUPIL.names)


def by_name(users: Iterable[User]) -> list[User]:
    return sorted(users, key=lambda user: (names.sort_key(user.full_name), user.pk))


def _tell_apart_by_class(pupils: list[User]) -> None:
    """Show the class after the names of namesakes from different classes. It is not stored."""
    classes: dict[str, set[int | None]] = {}
    for pupil in pupils:
        classes.setdefault(pupil.given_name.casefold(), set()).add(pupil.school_class_id)
    for pupil in pupils:
        if len(classes[pupil.given_name.casefold()]) > 1:
            pupil.short_name = f"{pupil} ({pupil.school_class})"
