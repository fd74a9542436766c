from dataclasses import replace

from cards.matchit import ORDINARY, are_few, colours_in
from cards.matchit_faces import colour_rows
from cards.models import OWN_DECK, Deck
from games.forms import NonsenseError
from games.matchit.choice import Choice
from games.seats import COMPUTERS, GUEST_ICONS
from players.models import User, by_name


def options(choice: Choice, player: User | None) -> dict[str, object]:
    """What the player can choose between, and what is to be said about the present choice."""
    decks = list(Deck.objects.offered_to(player))
    classmates = by_name(player.classmates()) if player else []
    still_here = tuple(str(mate.pk) for mate in classmates if str(mate.pk) in choice.classmates)
    choice = replace(choice, classmates=still_here)
    if decks and choice.deck not in (OWN_DECK, *(deck.slug for deck in decks)):
        choice = replace(choice, deck=decks[0].slug)
    context: dict[str, object] = {
        "choice": choice,
        "decks": decks,
        "ticked": choice.cards if choice.deck == OWN_DECK else ORDINARY,
        "colour_rows": colour_rows(),
        "people": [GUEST_ICONS[:count] for count in range(1, 5)],
        "robot_counts": [range(count) for count in range(4)],
        "computers": COMPUTERS,
        "classmates": classmates,
    }
    try:
        cards = choice.playable_deck(player).cards
    except NonsenseError as error:
        return {**context, "problem": str(error)}
    return {**context, "size": len(cards), "has_few_colours": are_few(colours_in(cards))}
