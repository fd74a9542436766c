"""Who may use which cards."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple, Self, TypeVar

from django.apps import apps
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext_lazy as _

from players.models import Role, SchoolClass, User
from players.rights import Right
from players.written_once import Columns, written_once


class Audience(models.IntegerChoices):
    NOBODY = 0, _("Not shown to anyone")
    OWN_CLASSES = 1, _("For the owner's classes")
    # At its own school. Cards that belong to none are for every school.
    SCHOOL = 2, _("Published for everyone who is signed in")
    PUBLIC = 3, _("Published for everyone, guests too")
    # As `SCHOOL`, and teachers at other schools can copy it or borrow it for a class.
    EVERYONE = 4, _("For the whole school, and shared with all the others")


Row = TypeVar("Row", bound=models.Model)


def for_grade(offered: Iterable[Any], school_class: SchoolClass | None) -> list[Any]:
    """Keep the cards that suit the class, unless that would leave it with none."""
    offered = list(offered)
    return [cards for cards in offered if cards.suits(school_class)] or offered


def reaching(classes: Any, schools: Any) -> Q:
    """Return what is available to one of these classes, or published at one of these schools.

    Both may instead be references to one class in an outer query.
    """
    among = "exact" if isinstance(classes, OuterRef) else "in"
    published = Q(_belonging_to(schools, among), audience__gte=Audience.SCHOOL)
    return Q(audience=Audience.PUBLIC) | published | _made_for(classes, schools, among)


def _belonging_to(schools: Any, among: str = "in") -> Q:
    return Q(school=None) | Q((f"school__{among}", schools))


def _made_for(classes: Any, schools: Any, among: str = "in") -> Q:
    """Return the cards that these classes or groups have from a teacher, or have borrowed.

    Cards stay at their school wherever their owner goes, unless they are shared with all.
    """
    by_teacher = Q((f"owner__classes__{among}", classes))
    lent = Q((f"borrowers__{among}", classes))
    within_school = Q(_belonging_to(schools, among), audience__gte=Audience.OWN_CLASSES)
    return (by_teacher | lent) & (within_school | Q(audience=Audience.EVERYONE))


class CollectionQuerySet(models.QuerySet[Row]):
    def playable(self) -> Self:
        return self

    def available_to(self, classes: Iterable[SchoolClass]) -> Self:
        """Return what the teachers of these classes can choose among."""
        return self._where(reaching(classes, [each.school_id for each in classes])).playable()

    def made_for(self, group: OuterRef, school: OuterRef) -> Self:
        """Return what a group in an outer query has from its own teachers, or has borrowed."""
        return self.filter(_made_for(group, school, "exact"))

    def shown_to(self, school_class: SchoolClass) -> Self:
        """Return what a class sees. Until its teachers choose, that is all that is available.

        A group has what all of its members' classes see, and its own teachers' cards.
        """
        if not school_class.is_group:
            return self._offered_at(_place_in(school_class))
        available = self.available_to([school_class])
        for each in SchoolClass.objects.filter(pupils__in=school_class.enrolled()).distinct():
            available = available.filter(pk__in=self.shown_to(each).values("pk"))
        own = _made_for([school_class], [school_class.school_id])
        return available | self._where(own).playable()

    def offered_to(self, player: User | None) -> Self:
        if player is None or player.role == Role.GUEST:
            return self.playable().filter(audience=Audience.PUBLIC)
        if player.school_class:
            return self._offered_at(_place_of(player))
        if player.has_pass:
            return self.shown_to(player.class_pass.school_class)
        return self._where(_for_teacher(player)).playable()

    def to_choose_among(self, player: User | None, chosen: str = "") -> list[Any]:
        """Return the offered cards that suit the player's grade, and those already chosen."""
        offered: list[Any] = list(self.offered_to(player))
        suited = for_grade(offered, player.school_class if player else None)
        return [cards for cards in offered if cards in suited or cards.slug == chosen]

    def find_offered(self, player: User | None, field: str, value: str | set[str]) -> list[Row]:
        """Return the offered cards with such a value. For a pupil it takes one quick query."""
        if not (player and player.school_class):
            values = {value} if isinstance(value, str) else value
            return list(self.offered_to(player).filter(**{f"{field}__in": values}))
        return self._found_at(_place_of(player), field, value)

    def find_playable(self, player: User | None, slug: str) -> Row | None:
        if player and player.can_teach:
            return self.playable_by(player).filter(slug=slug).first()
        return next(iter(self.find_offered(player, "slug", slug)), None)

    def find_shown(self, school_class: SchoolClass, slugs: set[str]) -> list[Row]:
        if school_class.is_group:
            return list(self.shown_to(school_class).filter(slug__in=slugs))
        return self._found_at(_place_in(school_class), "slug", slugs)

    def has_existed(self, slug: str) -> bool:
        used = apps.get_model("cards", "UsedSlug").objects
        return bool(used.filter(kind=self.model._meta.model_name, slug=slug).exists())

    def default_for(self, player: User | None, usual: str) -> str:
        """Return the slug of the usual cards, or of others if the player is not offered those."""
        offered = [cards.slug for cards in self.only("slug", "grades").to_choose_among(player)]
        return usual if usual in offered or not offered else str(offered[0])

    def playable_by(self, player: User | None) -> Self:
        """Return what the player may play with. Staff can try all that they can look at."""
        if player and player.can_teach:
            return self.listed_for(player).playable()
        return self.offered_to(player)

    def listed_for(self, member: User) -> Self:
        """Return what a member of staff can look at, print and copy."""
        if member.is_admin:
            return self.all()
        managed = member.posts.filter(is_admin=True).values("school")
        classes = SchoolClass.objects.visible_to(member, Right.SEE_RECORDS)
        shared = Q(audience=Audience.EVERYONE)
        return self._where(_for_teacher(member, classes) | shared | Q(school__in=managed))

    def _offered_at(self, place: "_Place") -> Self:
        rows = _offered(*place, model=self.model)
        return self.filter(pk__in=[pk for (pk,) in rows]).playable()

    def _found_at(self, place: "_Place", field: str, value: str | set[str]) -> list[Row]:
        rows = _found(*place, value, model=self.model, field=field)
        return _columns(self.model).read_all(rows)

    def _where(self, condition: Q) -> Self:
        """Filter through a subquery, so that the condition's joins repeat no row."""
        return self.filter(pk__in=self.model._base_manager.filter(condition).values("pk"))


class _Place(NamedTuple):
    """What decides which cards a pupil sees. Without a pupil, it is as for one in no group."""

    pupil_id: int | None
    class_id: int
    school_id: int


def _place_of(pupil: User) -> _Place:
    assert pupil.school_class
    return _Place(pupil.pk, pupil.school_class.pk, pupil.school_class.school_id)


def _place_in(school_class: SchoolClass) -> _Place:
    return _Place(None, school_class.pk, school_class.school_id)


def _seen_in_class(model: Any, class_id: Any, school_id: Any) -> Q:
    """Return what a class sees: what its teachers have chosen, or else all that is available."""
    ticked = Q(pk__in=model.objects.filter(classes=class_id).values("pk"))
    chosen = model.objects.filter(reaching(class_id, school_id), ticked).playable()
    return reaching(class_id, school_id) & (ticked | ~Q(Exists(chosen)))


def _seen_by_pupil(model: Any, pupil_id: Any, class_id: Any, school_id: Any) -> Any:
    groups = SchoolClass.members.through.objects.filter(user=pupil_id).values("schoolclass")
    in_class = _seen_in_class(model, class_id, school_id)
    return model.objects.filter(in_class | _made_for(groups, school_id))


@written_once
def _offered(pupil_id: int, class_id: int, school_id: int, *, model: Any) -> Any:
    return (
        _seen_by_pupil(model, pupil_id, class_id, school_id).values_list("pk").order_by().distinct()
    )


@written_once
def _found(
    pupil_id: int, class_id: int, school_id: int, wanted: Any, *, model: Any, field: str
) -> Any:
    has_it = {f"{field}__in": wanted}
    seen = _seen_by_pupil(model, pupil_id, class_id, school_id).filter(**has_it).values("pk")
    return model.objects.filter(pk__in=seen).playable().values_list(*_columns(model).names)


@cache
def _columns(model: Any) -> Columns[Any]:
    return Columns(model, shared=[model.CONTENT])


def _for_teacher(teacher: User, classes: Any = None) -> Q:
    own_classes = teacher.classes.values("pk") if classes is None else classes
    schools = teacher.posts.values("school")
    return reaching(own_classes, schools) | Q(_belonging_to(schools), owner=teacher)
