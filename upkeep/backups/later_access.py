"""A restore turns back what was done, and not who may sign in, with what, and see whom.

The default database is here the backup, and gets the latest facts of access. Deleted staff stay
deleted, deleted pupils wait for an admin, and deleted groups and cards come back for nobody.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django_otp.plugins.otp_static.models import StaticDevice, StaticToken
from django_otp.plugins.otp_totp.models import TOTPDevice

from cards.access import Audience
from cards.collection import Collection
from players import deleting, holding, roster
from players.audit.models import AuditEvent
from players.feide.models import Account, Ban
from players.models import HeldPupil, SchoolClass, User
from players.schools.models import Post, School
from players.signin.codes import new_code
from players.substitutes.models import ClassPass
from upkeep.backups.access_facts import (
    LASTING_ROLES,
    OF_A_CLASS,
    OF_A_USER,
    Facts,
    name_of,
    values_of,
)

BY_REACH = (
    *(Audience.NOBODY, Audience.OWN_CLASSES, Audience.SCHOOL),
    *(Audience.EVERYONE, Audience.PUBLIC),
)


def same_schools(latest: Facts) -> set[int]:
    """Return the schools that have the same name in both databases, or share a class."""
    same = {each.pk for each in School.objects.all() if latest.get(name_of(each)) == each.name}
    for school_class in SchoolClass.objects.all():
        later = latest.get(name_of(school_class), {})
        if later.get("school_id") == school_class.school_id:
            same.add(school_class.school_id)
    return same


@dataclass(frozen=True)
class LaterAccess:
    latest: Facts
    schools: set[int]
    # What the log says was done at each school since the backup, to no pupil who is still there.
    # Of what has been deleted, nothing else tells whether its access was changed first.
    later_deeds: set[tuple[int | None, str]]

    def apply(self) -> None:
        self._keep_the_deleted_away()
        self._follow_classes()
        self._follow_users()
        self._follow_links("teachers")
        self._follow_links("members")
        self._follow_posts()
        self._follow_authenticators()
        self._follow_feide()
        self._follow_audiences()
        for each in ClassPass.objects.all():
            if f"pass {each.code}" not in self.latest:
                each.delete()

    def _has_happened(self, at: SchoolClass, *deeds: str) -> bool:
        return any((at.school_id, deed) in self.later_deeds for deed in deeds)

    def _keep_the_deleted_away(self) -> None:
        for user in User.objects.filter(role__in=LASTING_ROLES).select_related("school_class"):
            if name_of(user) in self.latest:
                continue
            if user.school_class is None:
                deleting.delete_user(user)
                continue
            if self._has_happened(
                user.school_class, AuditEvent.REPLACED_SECRETS, AuditEvent.SENT_AWAY
            ):
                roster.replace_card(user)
            if self._has_happened(user.school_class, AuditEvent.LEFT_GROUP):
                user.groups.clear()
            holding.hold(user)

    def _follow_classes(self) -> None:
        for each in SchoolClass.objects.all():
            changes: dict[str, Any] = {"open_until": None}
            if later := self.latest.get(name_of(each)):
                changes |= {name: later[name] for name in OF_A_CLASS if name in later}
                if later["school_id"] in self.schools:
                    changes["school_id"] = later["school_id"]
            elif self._has_happened(each, AuditEvent.REPLACED_CODE):
                changes["code"] = new_code()
            SchoolClass.objects.filter(pk=each.pk).update(**changes)

    def _follow_users(self) -> None:
        for held in HeldPupil.objects.select_related("pupil"):
            if name_of(held.pupil) in self.latest:  # An admin has kept them since.
                with suppress(ValidationError):
                    holding.keep(held)
        classes = {name_of(each): each for each in SchoolClass.objects.all()}
        for user in User.objects.filter(role__in=LASTING_ROLES).select_related("school_class"):
            later = self.latest[name_of(user)]
            if user.school_class and name_of(user.school_class) != later["class"]:
                user = self._moved(user, later, classes)
            stored = values_of(user, OF_A_USER)
            changes = {name: later[name] for name in OF_A_USER if later[name] != stored[name]}
            if "username" in changes and User.objects.filter(username=later["username"]).exists():
                del changes["username"]
            if changes:
                User.objects.filter(pk=user.pk).update(**changes)
            if user.school_class and name_of(user.school_class) != later["class"]:
                holding.hold(user)  # Their old teachers must not see them again.

    def _moved(self, pupil: User, later: Facts, classes: dict[str, SchoolClass]) -> User:
        """Return the pupil, in their latest class if that can be. It is made if it is newer."""
        if later["class"] not in classes and (about := self.latest.get(later["class"])):
            is_free = not SchoolClass.objects.filter(pk=about["id"]).exists()
            if is_free and about["school_id"] in self.schools:
                SchoolClass.objects.create(**about)
                classes[later["class"]] = SchoolClass.objects.get(pk=about["id"])
        if target := classes.get(later["class"]):
            with suppress(ValidationError):  # It is full.
                return roster.change(pupil, school_class=target, animal=later["animal"])
        return pupil

    def _follow_links(self, relation: str) -> None:
        """Give each class its latest teachers, or each group its latest members."""
        classes = {name_of(each): each for each in SchoolClass.objects.prefetch_related(relation)}
        users = {name_of(each): each for each in User.objects.filter(role__in=LASTING_ROLES)}
        wanted: dict[str, set[User]] = {name: set() for name in classes}
        for school_class, user in self._facts_of(relation):
            if school_class in classes and user in users:
                wanted[school_class].add(users[user])
        for name, each in classes.items():
            people = getattr(each, relation)
            is_deleted = name not in self.latest
            if is_deleted and not self._loses_its(relation, each):
                continue
            if {*people.all()} != wanted[name]:
                people.set(wanted[name])

    def _loses_its(self, relation: str, deleted: SchoolClass) -> bool:
        """Return whether it comes back without these. A group's teachers would see its pupils."""
        was_changed = self._has_happened(deleted, AuditEvent.CHANGED_TEACHERS)
        return relation == "teachers" and (deleted.is_group or was_changed)

    def _facts_of(self, kind: str) -> dict[tuple[str, ...], Any]:
        parts = ((fact.split(" "), value) for fact, value in self.latest.items())
        return {tuple(names): value for (first, *names), value in parts if first == kind}

    def _follow_posts(self) -> None:
        wanted = self._facts_of("post")
        for post in Post.objects.select_related("member"):
            is_admin = wanted.pop((str(post.school_id), name_of(post.member)), None)
            if is_admin is None:
                post.member.classes.remove(*post.member.classes.filter(school=post.school_id))
                post.delete()
            elif is_admin != post.is_admin and (post.is_admin or post.school_id in self.schools):
                Post.objects.filter(pk=post.pk).update(is_admin=is_admin)
        staff = {name_of(each): each for each in User.objects.staff()}
        for (school, member), is_admin in wanted.items():
            if member in staff and int(school) in self.schools:
                Post.objects.create(member=staff[member], school_id=int(school), is_admin=is_admin)

    def _follow_authenticators(self) -> None:
        for model in (TOTPDevice, StaticDevice):
            model.objects.all().delete()
        for member in User.objects.staff():
            if later := self.latest.get(f"authenticator {name_of(member)}"):
                values, codes = later
                TOTPDevice.objects.create(user=member, **values)
                device = StaticDevice.objects.create(user=member)
                StaticToken.objects.bulk_create(StaticToken(device=device, token=x) for x in codes)

    def _follow_feide(self) -> None:
        for account in Account.objects.filter(user__role__in=LASTING_ROLES).select_related("user"):
            later = self.latest.get(f"feide {name_of(account.user)}")
            if later != [account.issuer, account.subject]:
                account.delete()
        Ban.objects.all().delete()
        bans = self._facts_of("ban").values()
        Ban.objects.bulk_create(Ban(**x) for x in bans if x["school_id"] in {None, *self.schools})

    def _follow_audiences(self) -> None:
        """Keep withdrawn cards withdrawn. What was published later may have had other pictures."""
        for model in Collection.kinds():
            for cards in model._default_manager.only("slug", "audience", "is_built_in"):
                if_missing = cards.audience if cards.is_built_in else Audience.NOBODY
                later = self.latest.get(name_of(cards), if_missing)
                if BY_REACH.index(later) < BY_REACH.index(cards.audience):
                    model._default_manager.filter(pk=cards.pk).update(audience=later)
