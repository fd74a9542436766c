"""What card sets and decks have in common: a name, an owner and an audience."""

from typing import TYPE_CHECKING, Any, ClassVar, Self

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext

from cards.access import Audience, reaching
from cards.names import translated
from cards.paper import Layout
from players.models import SchoolClass, User
from players.schools.models import School

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

LONGEST_NAME = 60


class Collection(models.Model):
    """Cards that are named, published and chosen as one: a card set, or a game's own kind."""

    names = models.JSONField(default=dict)
    slug = models.SlugField(unique=True)
    position = models.IntegerField()
    audience = models.PositiveSmallIntegerField(choices=Audience, default=Audience.NOBODY)
    is_built_in = models.BooleanField(default=False)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, related_name="+", null=True, blank=True
    )
    # The school whose admins manage it. Built-in cards, and those of the whole server, have none.
    school = models.ForeignKey(School, models.CASCADE, related_name="+", null=True, blank=True)
    # An owner can go on changing what they have shared, and not what an admin has published.
    is_shared_by_owner = models.BooleanField(default=False)
    # Classes and groups at other schools that use it, and those that its owner has left.
    borrowers: "models.ManyToManyField[SchoolClass, Any]" = models.ManyToManyField(
        SchoolClass, related_name="borrowed_%(class)ss"
    )
    # The classes whose teachers have chosen it.
    classes: "models.ManyToManyField[SchoolClass, Any]" = models.ManyToManyField(SchoolClass)
    # The grades whose children find it among their choices. Without any, it is for all.
    grades = models.JSONField(default=list)
    # Counts the changes, so that the editor can tell when two people have it open.
    version = models.PositiveIntegerField(default=0)

    # Set on cards that are not yet stored, if they are made from others.
    copied_from: "Self | None" = None

    CONTENT: ClassVar[str]  # The field that holds the cards.
    RESERVED_SLUGS: ClassVar[tuple[str, ...]] = ()
    PAPER: ClassVar[Layout]
    IS_DRAWN: ClassVar[bool]  # Whether a face is a whole card, frame and all.
    # For the pages that list every kind: its field in a form, and its words.
    PLURAL: ClassVar[str]
    TITLE: ClassVar["StrOrPromise"]
    NEW_LABEL: ClassVar["StrOrPromise"]
    HELP: ClassVar["StrOrPromise"] = ""
    PER_PAGE: ClassVar[int] = 10

    class Meta:
        abstract = True
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return translated(self.names)

    def save(self, **options: Any) -> None:
        others = type(self)._default_manager.all()
        if self.position is None:  # What is new this week comes first.
            places = [0, *others.values_list("position", flat=True)]
            self.position = max(places) + 1 if self.is_built_in else min(places) - 1
        if not self.slug:
            used = UsedSlug.objects.filter(kind=self.kind)
            taken = {*self.RESERVED_SLUGS, *used.values_list("slug", flat=True)}
            taken |= {*others.values_list("slug", flat=True)}
            name = self.names.get(settings.LANGUAGE_CODE) or str(self)
            stem = slugify(name.lower().translate(_IN_ASCII))[:40] or "cards"
            numbered = (f"{stem}-{number}" for number in range(2, len(taken) + 2))
            self.slug = next(slug for slug in (stem, *numbered) if slug not in taken)
        if self._state.adding and not (self.is_built_in or self.school_id):
            self.school = School.objects.sole()
        self.version += 1
        self._forget_complete_choices()
        UsedSlug.objects.get_or_create(kind=self.kind, slug=self.slug)
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse(f"{self.kind}:edit", args=[self.pk])

    @property
    def kind(self) -> str:
        return type(self).__name__.lower()

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.slug}"

    def suits(self, school_class: SchoolClass | None) -> bool:
        """Return whether the cards are for the class's grade, or ticked by its teacher."""
        if school_class is None or school_class.grade is None or not self.grades:
            return True
        return school_class.grade in self.grades or self.key in school_class.own_cards

    @classmethod
    def kinds(cls) -> list[type["Collection"]]:
        """Return card sets, and any kind of collection that a game has brought."""
        return Collection.__subclasses__()

    @property
    def size(self) -> int:
        return len(getattr(self, self.CONTENT))

    @property
    def most_at_once(self) -> int:
        """Return how many can be in play together. Two pairs with the same answer cannot."""
        return self.size

    @property
    def is_published(self) -> bool:
        return self.audience >= Audience.SCHOOL

    @property
    def audience_label(self) -> str:
        """Say who can play. While the server has one school, that word is not used."""
        is_for_school = self.audience == Audience.SCHOOL and self.school_id is not None
        if is_for_school and School.objects.sole() is None:
            return gettext("For the whole school")
        return self.get_audience_display()

    def set_audience(self, audience: int, is_by_owner: bool = False) -> None:
        """Change who can have these cards.

        What is made for the owner's classes is shown there, even if a choice has been made.
        """
        self._forget_complete_choices()
        self.audience, self.is_shared_by_owner = audience, is_by_owner
        stored = type(self)._default_manager.filter(pk=self.pk)
        stored.update(audience=audience, is_shared_by_owner=is_by_owner)
        if audience == Audience.NOBODY:
            self.borrowers.remove(*self.kept_by())
        if self.owner and (audience == Audience.OWN_CLASSES or (audience and is_by_owner)):
            self._show_in(self.owner.classes.all())

    def kept_by(self) -> list[SchoolClass]:
        """Return the classes that have kept these cards when their owner left."""
        return [x for x in self.borrowers.all() if self.school_id in (None, x.school_id)]

    def lend_to(self, school_class: SchoolClass) -> None:
        """Let a class at another school play these cards, for as long as they are shared."""
        self._forget_complete_choices()
        self.borrowers.add(school_class)
        self._show_in(SchoolClass.objects.filter(pk=school_class.pk))

    def _show_in(self, classes: "models.QuerySet[SchoolClass]") -> None:
        self.classes.add(*classes.filter(**{f"{self.kind}__isnull": False}))

    def is_administered_by(self, member: User) -> bool:
        return member.is_admin or self.school_id in [x.pk for x in member.workplaces.managed]

    def is_managed_by(self, editor: User) -> bool:
        """Return whether the editor may change these cards.

        Their owner may not once an admin has published them, or after leaving the school that
        they are shared with.
        """
        is_at_school = self.school_id in [each.pk for each in editor.workplaces.own]
        is_still_own = (self.is_shared_by_owner and is_at_school) or not self.is_published
        return self.is_administered_by(editor) or (self.owner_id == editor.pk and is_still_own)

    def _forget_complete_choices(self) -> None:
        """Let what is about to be published reach each class that has nothing unticked.

        A class's choice becomes complete when what it left out is withdrawn or deleted.
        """
        model: Any = type(self)
        choices = model.classes.through.objects
        ticked = choices.filter(schoolclass=OuterRef(OuterRef("pk")), **{self.kind: OuterRef("pk")})
        available = model.objects.playable().filter(reaching(OuterRef("pk"), OuterRef("school")))
        have_chosen = SchoolClass.objects.filter(pk__in=choices.values("schoolclass"))
        complete = have_chosen.exclude(Exists(available.exclude(Exists(ticked))))
        choices.filter(schoolclass__in=list(complete)).delete()


class UsedSlug(models.Model):
    """A slug that is never given out again, since games, results and addresses remember it."""

    kind = models.CharField(max_length=16)
    slug = models.SlugField(db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(name="each_slug_once", fields=["kind", "slug"])]

    def __str__(self) -> str:
        return self.slug


_IN_ASCII = str.maketrans({"æ": "ae", "ø": "o"})
