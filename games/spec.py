"""What a game provides. See "Adding a game" in `docs/contributing.md` for its templates."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Protocol

from django import forms
from django.http import QueryDict
from django.urls import URLPattern
from django.utils.functional import cached_property

from cards.collection import Collection
from cards.editor.forms import CollectionForm
from cards.models import CardSet
from cards.paper import Layout
from games.children import Child, Decide
from games.class_question import AskClass
from games.engine.dealing import GameSettings
from games.engine.game_rules import AnyRules
from games.engine.loaded_game import AnyGame
from players.models import User
from records.reports.game_report import GameReport


class TeacherSettings(forms.Form):
    """What a teacher can set for a game, besides its cards.

    Its fields join the teacher's form.
    """

    do_not_call_in_templates = True

    template: ClassVar[str] = ""  # Shows the fields, as part of `form`.
    for_tables_only: ClassVar[Sequence[str]] = ()  # The fields that a task leaves out.

    @staticmethod
    def as_query(values: Mapping[str, Any]) -> dict[str, str]:
        """Turn the cleaned values into parameters of the game's address.

        `items` is among the values, as a list of ids, if the teacher has picked some.
        """
        return {}


@dataclass(frozen=True, eq=False)
class Editor:
    """The parts of the page where a game's own kind of collection is made and changed."""

    form: type[CollectionForm[Any]]
    template: str
    # From the collection to what the template needs besides `form` and `cards`.
    context: Callable[[Any], Mapping[str, object]]
    urls: Sequence[URLPattern] = ()  # Beside that page, for what it asks of the server.


@dataclass(frozen=True)
class KindOfCards:
    """A kind of collection that a game can be dealt from."""

    model: type[Collection] = CardSet
    parameter: str = "cards"  # Holds the slug of the cards, in the game's address.
    picker_prefix: str = ""  # Before that slug in the teacher's form. By default the game's slug.
    editor: Editor | None = None  # If the collection is of the game's own kind.

    @property
    def name(self) -> str:
        return self.model.__name__.lower()

    @property
    def objects(self) -> Any:
        """Return the manager of these cards, which knows who may play with which."""
        return self.model._default_manager


@dataclass(frozen=True)
class PaperDeck:
    """A card set as a game's own cards, for printing."""

    layout: Layout
    faces: Sequence[object]  # Whole cards, each with a `name` and an `svg`.
    items: Set[str]  # The ids of those that are in it.


class Board(Protocol):
    """The values that a game's templates draw from. The page needs these after every move."""

    @property
    def changes(self) -> str:
        """Draw the parts that may have changed, each with the id of the element it replaces."""

    @property
    def news(self) -> str:
        """Return what a screen reader is told: plain text, or marked by `drawing/news.py`."""

    @property
    def cues(self) -> Mapping[str, str]:
        """Return what `reactions.js` is to do: the `event`, and what is `spoken` `about` which."""


@dataclass(frozen=True)
class GameSpec:
    """All that the rest of the program knows about one game."""

    name: str
    rules: AnyRules

    # Its pages
    read_settings: Callable[[QueryDict, User | None], GameSettings]
    read_action: Callable[[QueryDict], object]
    # From the settings and the player to the context of `choose.html` and `help.html`.
    options: Callable[[Any, User | None], dict[str, object]]
    # From a game and the version that the page shows, if any, to the templates' `board`.
    present: Callable[[AnyGame, int | None], Board]
    # From the settings to the ids of the classmates who are to play at the same device.
    classmates_in: Callable[[Any], Sequence[str]] = lambda settings: ()
    urls: Sequence[URLPattern] = ()  # Under the game's own address and namespace.

    # Its cards
    # The first is its usual kind. A deal from another names that in its settings, as
    # `KIND_OF_CARDS`, since two kinds may have the same slug.
    kinds_of_cards: Sequence[KindOfCards] = (KindOfCards(),)
    # From an address's query to cards that a player has put together, if that is what it names.
    unlisted_cards: Callable[[QueryDict], Collection | None] = lambda query: None
    # From a set and the ids of the wanted items, if the game prints more than the set's pairs.
    on_paper: Callable[[CardSet, Sequence[str]], PaperDeck] | None = None
    load_built_in: Callable[[], None] = lambda: None

    # The teacher's settings, and live tables
    teacher_settings: type[TeacherSettings] = TeacherSettings
    # Whether its address takes `items`, and a path in place of a set's slug.
    takes_items: bool = False
    follows_paths: bool = False
    # Whether it takes `WHAT_IS_NEEDED` there too, and then deals its players' own gaps.
    practises_gaps: bool = False
    usual_rounds: int = 1  # In a task.
    most_seats: int = 2  # With 1, it is not offered for live tables.
    # The most seats that any of this player's cards are enough for, if that can be fewer.
    most_seats_for: Callable[[User | None], int] | None = None

    # The big screen. A game is played there by teams, which its address takes as `teams`, or is
    # asked of the whole class, from a set and the ids of the items that were picked, if any.
    most_teams: int = 0
    class_questions: AskClass | None = None

    # Its part of the reports and exports
    report_type: type[GameReport] = GameReport

    # Its simulated child, and the games that a pupil has played in the demo
    simulated_child: Callable[[Child, Random], Decide] | None = None
    demo_games: Callable[[Random], Sequence[GameSettings]] = lambda random: ()

    @property
    def slug(self) -> str:
        return self.rules.slug

    @cached_property
    def report(self) -> GameReport:
        return self.report_type(self.slug, self.name)

    @property
    def picture_template(self) -> str:
        return f"{self.slug}/_picture.html"

    @property
    def tile_template(self) -> str:
        return f"{self.slug}/_tile.html"

    def kind_in(self, query: str) -> KindOfCards:
        """Return the kind of cards that an address's query asks for."""
        usual, *others = self.kinds_of_cards
        given = QueryDict(query) if others else {}
        return next((kind for kind in self.kinds_of_cards if given.get(kind.parameter)), usual)

    def kind_of(self, cards: Collection) -> KindOfCards:
        return next(kind for kind in self.kinds_of_cards if isinstance(cards, kind.model))

    def table_sizes(self, player: User | None) -> range:
        """Return the numbers of seats that this player can open a live table with."""
        most = self.most_seats_for(player) if self.most_seats_for else self.most_seats
        return range(2, most + 1)
