"""Nothing sent to a seat tells a hidden hand or the order of the pile."""

import json
import logging
import re

import pytest

from games.models import Game, Move
from tests.games.matchit.positions import position
from tests.tabs import MatchItTab

pytestmark = pytest.mark.django_db

OWN = "red-4 skip-1 yellow-2 green-7"
# The same cards are played and drawn in both. Everything else differs.
DEALS = [
    position("blue-4", OWN, "red-9 blue-1 blue-2", pile="purple-1 blue-3 blue-5 blue-6"),
    position("blue-4", OWN, "green-0 red-9 purple-10", pile="purple-1 yellow-9 green-8 green-3"),
]


@pytest.mark.parametrize("query", ["players=1&strength=clever", "players=2"])
def test_two_deals_that_differ_only_in_secrets_send_the_same_bytes(
    client_of, ada, deal_as, clock, query
):
    client, recordings = client_of(ada), []
    for deal in DEALS:
        Game.objects.all().delete()
        deal_as(deal)
        tab = MatchItTab(client, query)
        answers = [tab.page, tab.do("pick_up"), tab.do("hint"), tab.do("lay", "green-7")]
        answers += [tab.do("draw"), tab.do("lay", "red-4"), tab.do("lay", "blue-1"), tab.do("hint")]
        clock.shift(2)
        answers += [tab.pulse(), tab.do("knock"), tab.client.get(f"/matchit/?{query}")]
        recordings.append(
            [(re.sub(r"[A-Za-z0-9]{64}", "", a.text), dict(a.headers)) for a in answers]
        )
    assert recordings[0] == recordings[1]


def test_the_deal_is_in_neither_the_servers_log_nor_the_events(client, deal_as, caplog):
    caplog.set_level(logging.DEBUG)
    deal_as(DEALS[0])
    tab = MatchItTab(client)
    for action, cards in [("hint", ""), ("lay", "green-7"), ("draw", ""), ("lay", "red-4")]:
        tab.do(action, cards)
    told = caplog.text + json.dumps(list(Move.objects.values_list("events")))
    assert re.findall(r"[a-z]+-\d+", told) == ["red-4"]
