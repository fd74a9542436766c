"""Which items must not lie together, because a card of one would be right for the other too."""

from collections.abc import Iterable, Mapping, Sequence

from cards.pairs import Pair, both_ways


def kept_apart(items: Mapping[str, Pair]) -> dict[str, list[str]]:
    """Return, for each item, those that share a card's meaning with it or are listed as `apart`."""
    owners = _owners(items)
    listed = both_ways({item: pair.apart for item, pair in items.items()})
    found = {}
    for item, pair in items.items():
        sharing = (other for meaning in pair.meanings for other in owners[meaning] if other != item)
        found[item] = [*dict.fromkeys([*listed[item], *sharing])]
    return found


def without_rivals(wanted: Iterable[str], items: Mapping[str, Pair]) -> list[str]:
    """Return the wanted items that can lie together. Of two that cannot, the earlier stays."""
    apart = kept_apart(items)
    kept, left_out = [], set()
    for item in wanted:
        if item in items and item not in left_out:
            kept.append(item)
            left_out |= {item, *apart[item]}
    return kept


def in_packs(items: Mapping[str, Pair]) -> list[list[str]]:
    """Divide the items into packs without rivals. The first is about as large as one can be."""
    apart = kept_apart(items)
    packs: list[set[str]] = []
    for item in sorted(items, key=lambda each: len(apart[each])):
        pack = next((each for each in packs if each.isdisjoint(apart[item])), None)
        if pack is None:
            packs.append({item})
        else:
            pack.add(item)
    return [[item for item in items if item in pack] for pack in packs]


def most_together(items: Mapping[str, Pair]) -> int:
    """Return how many of the items `filling` can be relied on to lay together."""
    return len(in_packs(items)[0]) if items else 0


def filling(places: int, wanted: Sequence[str], items: Mapping[str, Pair]) -> list[str]:
    """Return items for so many places, without rivals and as early in `wanted` as they can be."""
    chosen = without_rivals(wanted, items)
    if len(chosen) < places:  # An early choice has shut out several others.
        largest = in_packs(items)[0]
        chosen = [item for item in dict.fromkeys(wanted) if item in largest]
    return chosen[:places]


def groups(items: Mapping[str, Pair]) -> list[list[Pair]]:
    """Return the pairs that share each answer, and then each two that are listed as `apart`."""
    shared = (tuple(owners) for owners in _owners(items).values() if len(owners) > 1)
    listed = ((item, x) for item, pair in items.items() for x in pair.apart if x in items)
    return [[items[item] for item in group] for group in dict.fromkeys([*shared, *listed])]


def _owners(items: Mapping[str, Pair]) -> dict[tuple[str, str], list[str]]:
    owners: dict[tuple[str, str], list[str]] = {}
    for item, pair in items.items():
        for meaning in pair.meanings:
            owners.setdefault(meaning, []).append(item)
    return owners
