"""What the templates get to know about a game of Memory. It is built from the view alone."""

from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.safestring import SafeString
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from cards.faces import Face
from cards.grids import GRIDS
from cards.names import translated
from games.drawing.avatars import Avatar, teams
from games.drawing.credit import Credit
from games.drawing.finale import all_here_lost, finale_of, losers_here
from games.drawing.hearing import Hearing
from games.drawing.news import in_language, joined
from games.drawing.parts import draw_update, part
from games.engine.loaded_game import LoadedGame
from games.memory import analysis, rules
from records.models import Bests, result_of

FOUND_PAIRS_SHOWN = 5  # To a child who has lost.
EFFECTS = {"paired": "pair", "missed": "miss"}


@dataclass(frozen=True)
class Card:
    index: int
    lies: str  # down, up, missed or found
    face_name: str = ""
    svg: str = ""
    found_by: int | None = None
    language: str = ""

    @property
    def hidden_name(self) -> str:
        return _("Card %(number)d") % {"number": self.index + 1}

    @property
    def name(self) -> str:
        if self.lies == "down":
            return self.hidden_name
        shown = f"{self.hidden_name}: {self.face_name}"
        return _("%(card)s, found") % {"card": shown} if self.lies == "found" else shown


@dataclass(frozen=True)
class Player:
    avatar: Avatar
    score: int
    has_turn: bool


@dataclass(frozen=True)
class Ending:
    leaders: tuple[Avatar, ...] = ()  # Those with the most pairs, unless all have as many.
    verdict: str = ""
    is_first_result: bool = False
    beat_moves: bool = False
    beat_time: bool = False

    @property
    def leader_names(self) -> str:
        return str(get_text_list([leader.name for leader in self.leaders], _("and")))


class Board:
    def __init__(
        self, loaded: LoadedGame[rules.State, rules.Flip, rules.Event], seen: int | None
    ) -> None:
        """Prepare the board for the templates.

        If only an update is wanted, `seen` is the version that the page shows.
        """
        game = self._game = loaded.game
        view = self._view = rules.view(loaded.state, loaded.now_ms)
        self._loaded, self._events, self._refusal = loaded, loaded.events, loaded.refusal
        self._hearing = Hearing.in_game(loaded, rules.last_to_flip(loaded.state))
        self.is_whole = not loaded.follows_on(seen)
        self.is_over = view.turn is None
        # The first card of a move changes nothing but cards.
        self.is_mid_move = not self.is_whole and len(view.up) == 1
        self.teams = int(game.setup.settings.get("teams", 0))
        self.is_solo = len(loaded.seats) == 1
        self.hides_clock = game.host is not None and game.host.hides_clock
        self.grid = GRIDS[game.setup.grid]
        self.card_set = game.setup.card_set
        self.has_equal_faces = game.setup.settings["equal_faces"]
        self.uploads = game.setup.uploads
        self.query = game.query
        self.moves = view.moves
        self.seconds = game.played_ms // 1000
        self.miss_ms = view.miss_ms
        self.is_live, self.is_private = game.is_live, loaded.is_private
        self.finale = finale_of(loaded, bool(self.teams))
        self.all_here_lost = self.is_over and all_here_lost(loaded)
        self._losers = losers_here(loaded) if self.finale and not self.finale.is_party else []
        self.is_others_turn = not self.is_over and view.turn not in loaded.here

    @property
    def changes(self) -> str:
        parts: list[str] = [part("memory/_card.html", card=card) for card in self.changed_cards]
        if not self.is_mid_move:
            parts += [self.tally] if self.is_over else [self.tally, self.bubble]
        if self.is_whole or self.is_over:
            parts.append(draw_update("memory/_surroundings.html", {"board": self}))
        return "".join(parts)

    @property
    def tally(self) -> SafeString:
        if self.is_solo:
            seconds = None if self.hides_clock else self.seconds
            return part("memory/_tally.html", moves=self.moves, seconds=seconds)
        return part("memory/_tally.html", players=tuple(self.players), cheered=self.cheered)

    @property
    def bubble(self) -> SafeString:
        return part(
            "memory/_bubble.html",
            miss_ms=self.miss_ms,
            is_others_turn=self.is_others_turn,
            in_turn=None if self.is_solo else self.in_turn,
            turn_text=self.turn_text,
            set_name="" if self.has_equal_faces else self.card_set_name,
        )

    @property
    def drawn_bests(self) -> SafeString:
        ending = self.ending or Ending()
        return part(
            "memory/_bests.html",
            bests=self.bests,
            beat_moves=ending.beat_moves,
            beat_time=ending.beat_time,
            hides_clock=self.hides_clock,
        )

    @property
    def cues(self) -> dict[str, str]:
        about = {"about": f"card-{self.turned_index}"} if self.turned else {}
        return {"spoken": self.spoken, "event": self.event, **about}

    @property
    def card_set_name(self) -> str:
        return translated(self._game.setup.card_set_names)

    @property
    def rows(self) -> list[list[Card]]:
        rows, columns = self.grid
        return [[self._card(r * columns + c) for c in range(columns)] for r in range(rows)]

    @cached_property
    def changed_cards(self) -> list[Card]:
        concerned = {card for event in self._events for card in event.cards}
        indexes = range(self.grid.cards) if self.is_whole else sorted(concerned)
        return [self._card(index) for index in indexes]

    @cached_property
    def _credit(self) -> Credit:
        return Credit(self._loaded)

    @cached_property
    def players(self) -> list[Player]:
        return [
            Player(avatar, self._view.scores[seat], seat == self._view.turn)
            for seat, avatar in enumerate(teams(self.teams) or self._credit.avatars)
        ]

    @cached_property
    def bests(self) -> Bests:
        game, setup = self._game, self._game.setup
        return Bests.of(game.host_id, setup.record_group, setup.grid) if game.host_id else Bests()

    @cached_property
    def ending(self) -> Ending | None:
        if not self.is_over:
            return None
        if not self.is_solo:
            most = max(self._view.scores)
            leaders = tuple(player.avatar for player in self.players if player.score == most)
            return Ending(leaders if len(leaders) < len(self.players) else ())
        result = result_of(self._game.uuid)
        moves, seconds = result.bests_before()
        return Ending(
            verdict=analysis.verdict(result.moves, self.grid.pairs),
            is_first_result=moves is None,
            beat_moves=moves is not None and result.moves < moves,
            beat_time=seconds is not None and result.seconds < seconds and not self.hides_clock,
        )

    @property
    def cheered(self) -> tuple[Avatar, ...]:
        return self.ending.leaders if self.ending and not self.all_here_lost else ()

    @property
    def efforts(self) -> list[tuple[Player, list[str]]]:
        """Return those at this device who have lost, each with a card of every pair they found."""
        if not self._losers:
            return []
        return [
            (self.players[loser], self._pairs_found_by(loser)[:FOUND_PAIRS_SHOWN])
            for loser in self._losers
            if self._credit.has_played(loser)
        ]

    def _pairs_found_by(self, seat: int) -> list[str]:
        """Return a drawing of one card from each pair that a seat has found."""
        found = [index for index, finder in enumerate(self._view.found_by) if finder == seat]
        one_of_each = {self._view.faces[index]: index for index in found}
        return [self._card(index).svg for index in one_of_each.values()]

    @property
    def event(self) -> str:
        """Return what the page reacts to."""
        return EFFECTS.get(self._events[-1].name, "turn") if self._events else ""

    @property
    def in_turn(self) -> Avatar:
        return self.players[self._view.turn or 0].avatar

    @property
    def turn_text(self) -> str:
        if self.is_solo or self._view.turn is None:
            return ""
        if self.is_live and not self.is_others_turn:
            return _("Your turn!")
        return _("%(name)s has the turn.") % {"name": self.in_turn.name}

    @cached_property
    def news(self) -> str:
        """Tell a screen reader what has just happened."""
        if self._refusal:
            return {
                "over": _("This game is over."),
                "paused": _("Pause! Look at your teacher."),
                "not_your_turn": _("Wait for your turn."),
                "face_up": _("That card is already face up."),
                "no_such_card": _("There is no such card."),
            }[self._refusal]
        if not self._events:
            return ""
        card = next(each for each in self.changed_cards if each.index == self.turned_index)
        name = in_language(card.face_name, card.language)
        return joined([joined([card.hidden_name, ": ", name, "."], ""), self._outcome.strip()])

    @cached_property
    def turned(self) -> Face | None:
        return self._face(self.turned_index) if self._events else None

    @property
    def turned_index(self) -> int:
        return self._events[-1].cards[-1]

    @property
    def spoken(self) -> str:
        """Return what is read aloud after the card that was turned has said its own name."""
        return self._outcome.strip() if self.turned else ""

    @cached_property
    def _outcome(self) -> str:
        if self._events[-1].name == "missed":
            return _("Not a pair.") + " " + self.turn_text
        return _("A pair!") if self._events[-1].name == "paired" else ""

    def _face(self, index: int) -> Face | None:
        pair = self._view.faces[index]
        return None if pair is None else self._hearing.face(self._game.setup.face(index, pair))

    def _card(self, index: int) -> Card:
        if (face := self._face(index)) is None:
            return Card(index, "down")
        found_by = self._view.found_by[index]
        if found_by is not None:
            lies = "found"
        elif len(self._view.up) == 2:
            lies = "missed"
        else:
            lies = "up"
        shown = face.shown
        return Card(index, lies, shown.name, shown.svg, found_by, shown.language)
