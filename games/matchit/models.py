"""The decks that Match it is played with."""

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from cards.access import CollectionQuerySet
from cards.collection import Collection
from cards.paper import Layout
from games.matchit.cards import CARDS, ORDINARY
from games.matchit.faces import CardFace

OWN_DECK = "own"  # The slug of the deck that a player puts together.


class Deck(Collection):
    """A choice among Match it's cards."""

    cards = models.JSONField(default=list)  # Keys into `CARDS`.

    objects = CollectionQuerySet["Deck"].as_manager()
    CONTENT, PLURAL, IS_DRAWN = "cards", "decks", True
    RESERVED_SLUGS = (OWN_DECK,)
    PAPER = Layout(60, 84, 3, 3)
    TITLE, NEW_LABEL = _("Decks for %(games)s"), _("New deck")

    class Meta(Collection.Meta):
        db_table = "cards_deck"  # Where release 1.0.0 stored them.

    @property
    def size_text(self) -> str:
        return ngettext("%(count)s card", "%(count)s cards", self.size) % {"count": self.size}

    @property
    def samples(self) -> list[CardFace]:
        """Return the highest of the first and the fourth colour, to show how hard the deck is."""
        highest = {CARDS[key].colour: CardFace(key) for key in ORDINARY if key in self.cards}
        return list(highest.values())[::3]

    @property
    def faces(self) -> list[CardFace]:
        return [CardFace(key) for key in self.cards]

    @property
    def faces_on_paper(self) -> list[CardFace]:
        return self.faces
