"""The sets that answers were given in, even when they have been deleted."""

from collections.abc import Collection, Mapping

import msgspec
from django.utils import timezone

from cards.models import CardSet, PastCards
from cards.pairs import Pair


def keep_words(sender: object, instance: CardSet, **rest: object) -> None:
    """Keep what a set asked, just before it is deleted by itself or with its school."""
    last = {"names": instance.names, "last": instance.stored_pairs, "deleted_at": timezone.now()}
    PastCards.objects.update_or_create(slug=instance.slug, defaults=last)


def sets_called(slugs: Collection[str]) -> dict[str, CardSet]:
    """Return the sets by slug. One that is deleted has no key, and is only for reading answers."""
    found = {each.slug: each for each in CardSet.objects.filter(slug__in=slugs)}
    deleted = PastCards.objects.filter(slug__in={*slugs} - found.keys()).exclude(deleted_at=None)
    for each in deleted.order_by("-deleted_at"):
        found[each.slug] = CardSet(slug=each.slug, names=each.names, stored_pairs=each.last)
    return found


def load_removed_pairs(card_sets: Mapping[str, CardSet]) -> None:
    """Give all the sets their `removed_pairs` with one query."""
    removed = dict(PastCards.objects.filter(slug__in=card_sets).values_list("slug", "removed"))
    for slug, card_set in card_sets.items():
        card_set.removed_pairs = msgspec.convert(removed.get(slug, []), list[Pair])
