"""Classes, groups and accounts."""

import secrets
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cached_property
from statistics import median_low
from typing import Any, ClassVar, Self

import msgspec
from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import make_password
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.db.models import OuterRef, Q, Subquery
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from players import names, rights
from players.animals import ANIMALS
from players.names import Name
from players.needs import ClassSound, Needs
from players.rights import Right
from players.schools.models import Post, School, Workplaces
from players.signin.codes import new_code
from players.signin.pictures import PICTURES, Picture
from players.substitutes.models import ClassPass


class Role(models.TextChoices):
    GUEST = "guest", _("Guest")
    PUPIL = "pupil", _("Pupil")
    TEACHER = "teacher", _("Teacher")
    ADMIN = "admin", _("Admin")  # Of the whole server. A school's admin is a teacher with a `Post`.
    SUBSTITUTE = "substitute", _("Substitute")
    SCREEN = "screen", _("Big screen")  # It plays a class's cards, and can see no pupil.


STAFF_ROLES = (Role.TEACHER, Role.ADMIN)
ROLES_WITH_PASS = (Role.SUBSTITUTE, Role.SCREEN)
LONGEST_OPEN_LESSON = timedelta(hours=4)


def this_school_year() -> int:
    """Return the year in which this school year began.

    It is taken to begin in July, when classes are being set up.
    """
    today = timezone.localdate()
    return today.year - (today.month < 7)


def year_label(year: int) -> str:
    return f"{year}/{(year + 1) % 100:02}"


def new_link_key() -> str:
    return secrets.token_urlsafe(16)


class SchoolClassQuerySet(models.QuerySet["SchoolClass"]):
    def visible_to(self, user: "User", right: Right = Right.MANAGE) -> Self:
        return self.filter(rights.over_classes(user, right))

    def in_use(self) -> Self:
        """Return the classes that children can sign in to."""
        return self.filter(is_archived=False, is_group=False)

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
    """Is a class, or a group that borrows its members from the school's classes.

    The two share a table, so that tasks, tables and reports need not know which they have. A
    group has no sign-in, school year or settings of its own, and leaves those columns unused.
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

    shows_leaderboards = models.BooleanField(_("pupils see the leaderboards"), default=True)
    leaderboards_since = models.DateTimeField(null=True, blank=True)
    shows_clock = models.BooleanField(_("pupils see the clock"), default=True)
    slow_turn_back = models.BooleanField(_("cards turn back slowly"), default=False)
    sound = models.CharField(max_length=8, choices=ClassSound, blank=True, default="")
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
    paused_at = models.DateTimeField(null=True, blank=True)
    paused_seconds = models.FloatField(default=0)  # In all the pauses that are over.
    # The start and end of the latest of them, as timestamps.
    latest_pauses = models.JSONField(default=list, blank=True)
    open_until = models.DateTimeField(null=True, blank=True)
    # The server's address on the printed poster.
    printed_address = models.CharField(max_length=300, blank=True)

    objects = SchoolClassQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        if self.school_id is None:
            self.school = School.objects.oldest()
        super().save(**options)

    @property
    def is_open(self) -> bool:
        return self.open_until is not None and timezone.now() < self.open_until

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
            self.latest_pauses = [*self.latest_pauses[-9:], ended]
        self.paused_at = now if is_paused else None
        self.save(update_fields=["paused_at", "paused_seconds", "latest_pauses"])
        if self.is_group:
            follow_group_pauses(self.members.all())
        elif not is_paused:  # A class's teacher can always let the class play.
            self.pupils.update(paused_by=None)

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
    def is_from_last_year(self) -> bool:
        return not self.is_group and self.school_year < this_school_year()

    def enrolled(self) -> models.QuerySet["User"]:
        """Return a class's pupils, or a group's members."""
        if not self.is_group:
            return self.pupils.all()
        members = User.objects.filter(groups=self, school_class__is_archived=False)
        return members.select_related("school_class")

    def games_off_for_anyone(self) -> set[str]:
        """Return the games that are turned off for the class, or for one of a group's members."""
        if not self.is_group:
            return set(self.games_off)
        lists = self.enrolled().values_list("school_class__games_off", flat=True)
        return {slug for each in lists for slug in each}

    def pupils_by_name(self) -> list["User"]:
        pupils = by_name(self.enrolled())
        if self.is_group:
            _tell_apart_by_class(pupils)
        return pupils

    def names(self) -> list[Name]:
        return [pupil.name for pupil in self.pupils.all()]


class UserManager(BaseUserManager["User"]):
    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "User":
        return self.create(username=username, password=make_password(password), **fields)

    def create_superuser(self, username: str, password: str | None = None) -> "User":
        return self.create_user(username, password, role=Role.ADMIN)

    def get_by_natural_key(self, username: str | None) -> "User":
        """Find an account by its username.

        Tablets like to begin with a capital, so capitals count only between two accounts.
        """
        name = username or ""
        return self.filter(username=name).first() or self.staff_called(name).earliest("pk")

    def staff_called(self, username: str) -> models.QuerySet["User"]:
        return self.staff().filter(username__regex=f"^{names.in_any_case(username)}$")

    def staff(self) -> models.QuerySet["User"]:
        return self.filter(role__in=STAFF_ROLES)

    def pupils_visible_to(
        self, user: "User", right: Right = Right.MANAGE
    ) -> models.QuerySet["User"]:
        return self.filter(rights.over_pupils(SchoolClass.objects.visible_to(user, right)))

    def with_ended_pass(self) -> models.QuerySet["User"]:
        current = ClassPass.objects.current().values("user")
        return self.filter(role__in=ROLES_WITH_PASS).exclude(pk__in=current)

    def admitted(self) -> models.QuerySet["User"]:
        """Return those who may be signed in, each with the class that gives their language."""
        in_use = Q(school_class=None) | Q(school_class__is_archived=False)
        return self.select_related("school_class").filter(in_use, is_active=True)


class User(AbstractBaseUser):
    """Is anyone who can hold a seat in a game: a guest, a pupil or a member of staff."""

    # Those who have not chosen a username get one with a colon, which nobody can choose.
    username = models.CharField(
        _("username"), max_length=150, unique=True, validators=[UnicodeUsernameValidator()]
    )
    role = models.CharField(_("role"), max_length=16, choices=Role, default=Role.TEACHER)
    is_active = models.BooleanField(_("can sign in"), default=True)
    may_edit_cards = models.BooleanField(_("can make card sets and decks"), default=True)
    created_at = models.DateTimeField(default=timezone.now)
    given_name = models.CharField(_("given name"), max_length=names.LONGEST, blank=True)
    family_name = models.CharField(_("family name"), max_length=names.LONGEST, blank=True)
    # What classmates see. `roster.py` keeps it up to date.
    short_name = models.CharField(max_length=2 * names.LONGEST + 1, blank=True)

    school_class = models.ForeignKey(
        SchoolClass, models.CASCADE, related_name="pupils", null=True, blank=True
    )
    # The group that has paused the pupil. It is kept here so that a move need not look for it.
    paused_by = models.ForeignKey(
        SchoolClass, models.SET_NULL, related_name="paused_members", null=True, blank=True
    )
    # The last sign of life, to the half minute. None once the pupil has signed out.
    active_at = models.DateTimeField(null=True, blank=True)
    animal = models.CharField(max_length=8, blank=True)
    # These two are not hashed, because the teacher must be able to hand them out again.
    pictures = models.CharField(max_length=64, blank=True)
    link_key = models.CharField(max_length=32, blank=True, db_index=True)
    # The server's address on the pupil's printed card.
    printed_address = models.CharField(max_length=300, blank=True)
    stored_needs = models.JSONField(default=dict, blank=True)
    wants_sound = models.BooleanField(null=True, blank=True)  # None until the pupil has chosen.

    objects: ClassVar[UserManager] = UserManager()
    classes: Any  # Those that a member of staff teaches, groups too.
    groups: Any  # Those that a pupil is in.

    USERNAME_FIELD = "username"

    # These describe a sign-in, and are set only on a request's user. See `signin/home.py`.
    is_at_home = False
    does_homework = False

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="pupils_and_only_pupils_have_a_class",
                condition=Q(role=Role.PUPIL, school_class__isnull=False)
                | ~Q(role=Role.PUPIL) & Q(school_class__isnull=True),
            ),
            models.UniqueConstraint(
                name="one_of_each_animal_in_a_class", fields=["school_class", "animal"]
            ),
            models.UniqueConstraint(
                name="one_user_for_each_link", fields=["link_key"], condition=~Q(link_key="")
            ),
        ]

    def __str__(self) -> str:
        if self.role in (Role.GUEST, Role.SCREEN):
            return self.get_role_display()
        if self.is_substitute:
            return gettext("Substitute %(number)d") % {"number": self.pk}
        return self.short_name or self.given_name or self.username

    def save(self, **options: Any) -> None:
        """Store the user. New staff get a post at the server's school, if it has only one."""
        is_new = self._state.adding
        super().save(**options)
        if is_new and self.can_teach and (school := School.objects.sole()):
            Post.objects.create(member=self, school=school)

    @property
    def name(self) -> names.Name:
        return names.Name(self.given_name, self.family_name)

    @property
    def full_name(self) -> str:
        return str(self.name) or str(self)

    @property
    def animal_name(self) -> str:
        return str(ANIMALS[self.animal])

    @property
    def secret_pictures(self) -> list[Picture]:
        return [PICTURES[key] for key in self.pictures.split()]

    @property
    def sign_in_path(self) -> str:
        return reverse("pupil_link", args=[self.link_key])

    @property
    def expires_at(self) -> datetime:
        """Return when a pupil will be deleted, unless they sign in before then."""
        return (self.last_login or self.created_at) + timedelta(days=settings.RETENTION_DAYS)

    def classmates(self) -> models.QuerySet["User"]:
        others = User.objects.filter(school_class__pupils=self).exclude(pk=self.pk)
        return others.none() if self.is_at_home else others

    def sign_out_everywhere(self) -> None:
        """End all of a pupil's sessions.

        Django does so when the password changes, usable or not.
        """
        self.set_unusable_password()
        self.active_at = None
        self.save(update_fields=["password", "active_at"])

    @property
    def can_teach(self) -> bool:
        return self.role in STAFF_ROLES

    @property
    def is_substitute(self) -> bool:
        return self.role == Role.SUBSTITUTE

    @property
    def is_screen(self) -> bool:
        return self.role == Role.SCREEN

    @property
    def has_pass(self) -> bool:
        return self.role in ROLES_WITH_PASS

    @cached_property
    def workplaces(self) -> Workplaces:
        return Workplaces.of(self)

    @property
    def is_invited(self) -> bool:
        return self.username.startswith("invited:")

    @property
    def is_from_feide(self) -> bool:
        """Return whether a member of staff came from Feide.

        They have no password here, and cannot be the server's admins.
        """
        return self.username.startswith("feide:")

    @property
    def is_paused(self) -> bool:
        is_class_paused = self.school_class is not None and self.school_class.is_paused
        return (is_class_paused or self.paused_by_id is not None) and not self.is_at_home

    @cached_property
    def needs(self) -> Needs:
        return msgspec.convert(self.stored_needs, Needs)

    @property
    def language(self) -> str:
        """Return the language that a pupil plays in."""
        assert self.school_class
        return self.needs.language or self.school_class.language

    @property
    def sound(self) -> str:
        """Return "on", "off", "never", or "" if nobody has chosen and only recordings play."""
        by_class = self.school_class.sound if self.school_class else ""
        if self.needs.no_sound or (by_class == ClassSound.NEVER and not self.is_at_home):
            return "never"
        if self.wants_sound is None:
            return "" if by_class == ClassSound.NEVER else by_class
        return "on" if self.wants_sound else "off"

    @property
    def can_hear(self) -> bool:
        return self.sound not in ("off", "never")

    @property
    def gets_more_time(self) -> bool:
        return self.needs.is_unhurried or bool(
            self.school_class and self.school_class.slow_turn_back
        )

    @property
    def hides_clock(self) -> bool:
        return self.needs.no_clock or bool(self.school_class and not self.school_class.shows_clock)

    @property
    def has_leaderboards(self) -> bool:
        return self.is_in_class and bool(self.school_class and self.school_class.shows_leaderboards)

    @property
    def is_in_class(self) -> bool:
        """Return whether this is a pupil who is among classmates, and so may see and join them."""
        return self.school_class_id is not None and not self.is_at_home

    @property
    def is_admin(self) -> bool:
        return self.role == Role.ADMIN

    @property
    def manages_a_school(self) -> bool:
        return self.is_admin or (self.can_teach and bool(self.workplaces.managed))

    @property
    def is_editor(self) -> bool:
        if not (self.can_teach and self.may_edit_cards):
            return self.manages_a_school
        return self.manages_a_school or any(x.teachers_make_sets for x in self.workplaces.own)


class Guesses(models.Model):
    """Counts wrong guesses in a row at one account's secret. See `signin/guesses.py`."""

    account = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    last_at = models.DateTimeField(default=timezone.now)
    locked_until = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.count} wrong guesses"


class Policy(models.Model):
    """Stores what an admin has decided for the whole installation. There is at most one row."""

    requires_second_factor = models.BooleanField(default=False)

    def __str__(self) -> str:
        return "the policy"

    @classmethod
    def current(cls) -> "Policy":
        return cls.objects.filter(pk=1).first() or cls(pk=1)


class UpkeepState(models.Model):
    """Stores what upkeep remembers between its runs. There is at most one row."""

    # What the machine's clock said at the last run, and the latest time that upkeep believes.
    read_at = models.DateTimeField()
    trusted_at = models.DateTimeField()
    # The earliest reading since the clock fell behind the trusted time, while it is behind.
    behind_since = models.DateTimeField(null=True)
    # An admin has agreed to the deletion of the pupils who were last seen before this.
    confirmed_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"upkeep as of {self.trusted_at}"


def follow_group_pauses(pupils: models.QuerySet[User]) -> None:
    paused = SchoolClass.objects.filter(members=OuterRef("pk")).exclude(paused_at=None)
    pupils.update(paused_by=Subquery(paused.values("pk")[:1]))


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
