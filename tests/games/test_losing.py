"""A child who loses is shown what they did well, and nothing celebrates over them."""

from dataclasses import replace

from games.matchit import example
from tests.tabs import MatchItTab, words


def test_a_loss_in_match_it_shows_the_childs_own_cards_and_no_party(client_of, ada, deal_as, clock):
    opening = replace(example.OPENING, turn=example.B).with_player(example.A, hand=("red-2",))
    deal_as(opening)
    tab = MatchItTab(client_of(ada))
    tab.do("lay", "red-4")
    while "pulse-url" in tab.status:
        clock.shift(1)
        tab.pulse()
    page = MatchItTab(tab.client, f"game={tab.game.uuid}").page
    assert "Ada la 1 kort som passet!" in words(page)
    assert "vant denne gangen" in words(page)
    assert ("tiger-kind" in page.text, 'class="shower' in page.text) == (True, False)
