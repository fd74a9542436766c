from dataclasses import replace

from cards.models import CardSet
from games.memory.choice import Choice
from games.memory.grids import GRIDS, filled_by
from games.seats import COMPUTERS
from players.models import User, by_name

SETS_IN_VIEW = 24


def options(choice: Choice, player: User | None) -> dict[str, object]:
    """What the player can choose between. A remembered choice that is gone gives way."""
    card_sets = list(CardSet.objects.offered_to(player))
    classmates = by_name(player.classmates()) if player else []
    chosen = next((each for each in card_sets if each.slug == choice.cards), None)
    if chosen is None and card_sets:
        choice = replace(choice, cards=(chosen := card_sets[0]).slug)
    if chosen and GRIDS[choice.grid].pairs > chosen.size:
        choice = replace(choice, grid=filled_by(chosen.size)[-1].slug)
    if choice.opponent.isdigit() and int(choice.opponent) not in [mate.pk for mate in classmates]:
        choice = replace(choice, opponent="")
    # The rest are folded away, so that a tablet does not fetch a photo of each.
    first = [x for place, x in enumerate(card_sets) if place < SETS_IN_VIEW or x is chosen]
    return {
        "choice": choice,
        "grids": GRIDS.values(),
        "card_sets": first,
        "more_card_sets": [each for each in card_sets[SETS_IN_VIEW:] if each is not chosen],
        "card_set": chosen,
        "computers": COMPUTERS,
        "classmates": classmates,
    }
