"""Accounts, for children and adults alike."""

import secrets
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any, ClassVar

import msgspec
from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import make_password
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.functional import cached_property
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common import names
from players.animals import ANIMALS
from players.models.roles import ROLES_WITH_PASS, STAFF_ROLES, Role
from players.needs import ClassSound, Needs
from players.schools.models import Post, School, Workplaces
from players.signin.pictures import PICTURES, Picture
from players.substitutes.models import ClassPass


def new_link_key() -> str:
    return secrets.token_urlsafe(16)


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

    def with_ended_pass(self) -> models.QuerySet["User"]:
        current = ClassPass.objects.current().values("user")
        return self.filter(role__in=ROLES_WITH_PASS).exclude(pk__in=current)

    def admitted(self) -> models.QuerySet["User"]:
        """Return those who may be signed in, each with the class that gives their language."""
        in_use = Q(school_class=None) | Q(school_class__is_archived=False)
        return self.select_related("school_class").filter(in_use, is_active=True)


@lru_cache(maxsize=2048)
def _session_auth_hash(password: str, secret_key: str) -> str:
    """Return Django's mark of a sign-in. Every request asks, and the same input gives the same."""
    return AbstractBaseUser.get_session_auth_hash(User(password=password))


class User(AbstractBaseUser):
    """Anyone who can hold a seat in a game: a guest, a pupil or a member of staff."""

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
        "SchoolClass", models.CASCADE, related_name="pupils", null=True, blank=True
    )
    # The group that has paused the pupil. It is kept here so that a move need not look for it.
    paused_by = models.ForeignKey(
        "SchoolClass", models.SET_NULL, related_name="paused_members", null=True, blank=True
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
    # The day on which a teacher silenced the pupil's class or group. It ends with that day.
    silenced_on = models.DateField(null=True, blank=True)

    objects: ClassVar[UserManager] = UserManager()
    classes: Any  # Those that a member of staff teaches, groups too.
    groups: Any  # Those that a pupil is in.

    USERNAME_FIELD = "username"

    # It describes a sign-in, and is set only on a request's user. See `signin/home.py`.
    is_at_home = False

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
        if self.role in (Role.GUEST, Role.SCREEN, Role.DELETED):
            return self.get_role_display()
        if self.is_substitute:
            since = date_format(timezone.localtime(self.created_at), "j.n. H:i")
            return gettext("Substitute from %(time)s") % {"time": since}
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

    def at_the_latest(self, moment: datetime) -> datetime:
        """Return the moment, or the end of a substitute's time if that comes first."""
        return min(moment, self.class_pass.ends_at) if self.has_pass else moment

    @cached_property
    def workplaces(self) -> Workplaces:
        return Workplaces.of(self.pk, self.is_admin)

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

    def get_session_auth_hash(self) -> str:
        return _session_auth_hash(self.password, settings.SECRET_KEY)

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
        """Return what has been chosen: "on", "off" by the child, or "never" by a teacher."""
        by_class = self.school_class.sound if self.school_class else ClassSound.ON
        if self.needs.no_sound or (by_class == ClassSound.NEVER and not self.is_at_home):
            return "never"
        return "off" if self.wants_sound is False else "on"

    @property
    def is_silenced(self) -> bool:
        """Return whether a teacher has silenced the room today."""
        if self.silenced_on is None or self.is_at_home:
            return False
        return self.silenced_on == timezone.localdate()

    @property
    def can_hear(self) -> bool:
        return self.sound == "on" and not self.is_silenced

    @property
    def gets_more_time(self) -> bool:
        is_slow_for_class = self.school_class is not None and self.school_class.slow_turn_back
        return self.needs.is_unhurried or is_slow_for_class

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
