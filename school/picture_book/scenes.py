"""The picture book's scenes, and the things that can be put in them."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

COLUMNS, ROWS = 7, 4


class Thing(NamedTuple):
    key: str  # Of its drawing in `img/book/things.svg`.
    name: object
    belongs: str  # Where it can be: in the air, on land or in water.


class Scene(NamedTuple):
    key: str  # Of its backdrop in `img/book/`.
    name: object
    ground: str  # A letter for each spot, row by row: a, l or w.
    things: list[Thing]

    def thing(self, key: str) -> Thing | None:
        return next((each for each in self.things if each.key == key), None)


SCENES = [
    Scene(
        "island",
        _("The island"),
        "aaaaaaa" + "allllla" + "lllllll" + "wwwwwww",
        [
            Thing("house", _("house"), "l"),
            Thing("tree", _("tree"), "l"),
            Thing("sheep", _("sheep"), "l"),
            Thing("flower", _("flower"), "l"),
            Thing("lighthouse", _("lighthouse"), "l"),
            Thing("boat", _("boat"), "w"),
            Thing("duck", _("duck"), "w"),
            Thing("sun", _("sun"), "a"),
            Thing("rainbow", _("rainbow"), "a"),
            Thing("balloon", _("balloon"), "a"),
            Thing("bird", _("bird"), "al"),
            Thing("butterfly", _("butterfly"), "al"),
        ],
    ),
    Scene(
        "sea",
        _("Under the sea"),
        "wwwwwww" * 3 + "lllllll",
        [
            Thing("whale", _("whale"), "w"),
            Thing("fish", _("fish"), "w"),
            Thing("octopus", _("octopus"), "wl"),
            Thing("turtle", _("turtle"), "wl"),
            Thing("jellyfish", _("jellyfish"), "w"),
            Thing("submarine", _("submarine"), "w"),
            Thing("crab", _("crab"), "l"),
            Thing("starfish", _("starfish"), "l"),
            Thing("chest", _("treasure chest"), "l"),
            Thing("seaweed", _("seaweed"), "l"),
        ],
    ),
    Scene(
        "winter",
        _("The winter night"),
        "aaaaaaa" * 2 + "lllllll" * 2,
        [
            Thing("snowman", _("snowman"), "l"),
            Thing("spruce", _("spruce"), "l"),
            Thing("reindeer", _("reindeer"), "l"),
            Thing("lavvu", _("lavvu"), "l"),
            Thing("fox", _("fox"), "l"),
            Thing("penguin", _("penguin"), "l"),
            Thing("owl", _("owl"), "al"),
            Thing("moon", _("moon"), "a"),
            Thing("star", _("star"), "a"),
            Thing("rocket", _("rocket"), "a"),
        ],
    ),
]


def scene_of(page: int) -> Scene:
    return SCENES[(page - 1) % len(SCENES)]
