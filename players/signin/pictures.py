"""The secret of a child who cannot read: three different pictures of twelve, in order."""

from itertools import permutations
from secrets import choice
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

LENGTH = 3


class Picture(NamedTuple):
    key: str
    emoji: str
    name: Promise


# Unlike each other in outline, and none is an animal.
PICTURES = {
    picture.key: picture
    for picture in (
        Picture("apple", "🍎", _("apple")),
        Picture("boat", "⛵", _("boat")),
        Picture("star", "⭐", _("star")),
        Picture("tree", "🌳", _("tree")),
        Picture("ball", "⚽", _("ball")),
        Picture("banana", "🍌", _("banana")),
        Picture("house", "🏠", _("house")),
        Picture("car", "🚗", _("car")),
        Picture("rainbow", "🌈", _("rainbow")),
        Picture("present", "🎁", _("present")),
        Picture("ice-cream", "🍦", _("ice cream")),
        Picture("glasses", "👓", _("glasses")),
    )
}
_SECRETS = [" ".join(keys) for keys in permutations(PICTURES, LENGTH)]


def draw(taken: set[str]) -> str:
    return choice([each for each in _SECRETS if each not in taken])
