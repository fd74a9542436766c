"""Who may sign in, with what, and see whom, as plain values that two databases can be compared by.

A restore lets a row's number be given out again, so a fact names things by more than that.
"""

from collections.abc import Iterator
from typing import Any

import msgspec
from django.db import DEFAULT_DB_ALIAS
from django_otp.plugins.otp_static.models import StaticToken
from django_otp.plugins.otp_totp.models import TOTPDevice

from cards.collection import Collection
from players.feide.models import Account, Ban
from players.models import STAFF_ROLES, Role, SchoolClass, UnappliedAccess, User
from players.schools.models import Post, School
from players.substitutes.models import ClassPass

Facts = dict[str, Any]

LASTING_ROLES = (*STAFF_ROLES, Role.PUPIL)
# The last sign-in spends a password link, and decides when a pupil expires.
OF_A_USER = (
    *("username", "password", "role", "is_active", "may_edit_cards", "last_login"),
    *("link_key", "pictures", "printed_address"),
)
OF_A_CLASS = (
    *("code", "printed_address", "allows_pictures", "allows_cards", "animal_is_enough"),
    *("is_archived", "archiving_changed_at"),
)
TO_MAKE_A_CLASS = ("id", "created_at", "school_id", "name", "language", "school_year")
OF_A_DEVICE = ("key", "last_t", "drift")


def name_of(thing: Any) -> str:
    if isinstance(thing, User) and thing.username.startswith("pupil:"):
        return thing.username  # It is random, and never changes.
    if isinstance(thing, Collection):
        return f"{thing.kind}:{thing.slug}"
    table = thing._meta.concrete_model._meta.model_name
    if isinstance(thing, User | SchoolClass):
        return f"{table}:{thing.pk}@{thing.created_at.isoformat()}"
    return f"{table}:{thing.pk}"


def values_of(row: object, names: tuple[str, ...]) -> dict[str, Any]:
    values: dict[str, Any] = msgspec.to_builtins({name: getattr(row, name) for name in names})
    return values


def stored_in(alias: str = DEFAULT_DB_ALIAS) -> Facts:
    return dict(_facts(alias))


def latest_in(alias: str) -> Facts:
    """Return the facts, with those that a restore had no place for and nobody has changed since."""
    facts = stored_in(alias)
    for each in UnappliedAccess.objects.using(alias):
        if facts.get(each.fact) == each.restored:
            facts[each.fact] = each.latest
    return facts


def remember_unapplied(latest: Facts) -> None:
    restored = stored_in()
    UnappliedAccess.objects.all().delete()
    UnappliedAccess.objects.bulk_create(
        UnappliedAccess(fact=fact, latest=value, restored=restored.get(fact))
        for fact, value in latest.items()
        if restored.get(fact) != value
    )


def _facts(alias: str) -> Iterator[tuple[str, Any]]:
    def rows(model: Any) -> Any:
        return model._base_manager.using(alias).order_by("pk")

    classes, users = {}, {}
    for school in rows(School):
        yield name_of(school), school.name
    for each in rows(SchoolClass):
        classes[each.pk] = name_of(each)
        yield name_of(each), values_of(each, OF_A_CLASS + TO_MAKE_A_CLASS)
    for user in rows(User).filter(role__in=LASTING_ROLES).iterator():
        users[user.pk] = name_of(user)
        place = {"class": classes.get(user.school_class_id), "animal": user.animal}
        yield name_of(user), values_of(user, OF_A_USER) | place

    for relation in ("teachers", "members"):
        links = rows(getattr(SchoolClass, relation).through).values_list("schoolclass", "user")
        for class_id, user_id in links:
            if user_id in users:
                yield f"{relation} {classes[class_id]} {users[user_id]}", True
    for post in rows(Post).filter(member__role__in=STAFF_ROLES):
        yield f"post {post.school_id} {users[post.member_id]}", post.is_admin
    for device in rows(TOTPDevice).filter(user__role__in=STAFF_ROLES):
        codes = (
            rows(StaticToken).filter(device__user=device.user_id).values_list("token", flat=True)
        )
        yield f"authenticator {users[device.user_id]}", [values_of(device, OF_A_DEVICE), [*codes]]
    for account in rows(Account).filter(user__role__in=LASTING_ROLES):
        yield f"feide {users[account.user_id]}", [account.issuer, account.subject]
    for ban in rows(Ban):
        values = values_of(ban, ("issuer", "subject", "name", "school_id"))
        yield f"ban {ban.school_id} {ban.issuer} {ban.subject}", values
    for code in rows(ClassPass).values_list("code", flat=True):
        yield f"pass {code}", True
    for model in Collection.kinds():
        for cards in rows(model).only("slug", "audience"):
            yield name_of(cards), cards.audience
