"""A card's sound is fitted to the child who meets it, whoever and whenever it was dealt for."""

from dataclasses import dataclass
from typing import Self

from django.utils.functional import cached_property
from msgspec.structs import replace

from cards.faces import Face
from cards.models import Recording
from cards.recording import voices
from games.engine.loaded_game import AnyGame
from players.models import User


@dataclass(frozen=True)
class Hearing:
    listener: User | None
    card_set: str
    is_silent: bool

    @classmethod
    def in_game(cls, loaded: AnyGame, seat: int) -> Self:
        """Return how the cards sound at this device when that seat has turned them."""
        listener = loaded.seats[seat].player if seat in loaded.here else None
        if listener is None:
            others = (loaded.seats[number].player for number in loaded.here)
            listener = next((player for player in others if player), None)
        return cls(listener, loaded.game.setup.card_set, loaded.needs_here.no_sound)

    def face(self, dealt: Face) -> Face:
        if self.is_silent:
            return dealt.on_paper
        if not (self.listener and self._recordings):
            return dealt
        # A card that is only a sound has lost its word, but the recording that it got has not.
        word = next((x.word for x in self._recordings if x.sound == dealt.sound), dealt.word)
        wanted = (word, self.listener.needs.heard_in)
        own = next((x for x in self._recordings if (x.word, x.language) == wanted), None)
        return replace(dealt, sound=own.sound) if own else dealt

    @cached_property
    def _recordings(self) -> list[Recording]:
        """Return the set's recordings, the class's first, if the listener has a language."""
        child = self.listener
        if not (child and child.needs.heard_in and child.can_hear):
            return []
        found = voices.within_reach(child).filter(card_set__slug=self.card_set)
        return sorted(found, key=lambda each: each.school_id is not None)
