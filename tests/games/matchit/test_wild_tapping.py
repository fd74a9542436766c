import re
from random import Random

import pytest

from games.matchit import rules
from games.matchit.cards import COLOURS
from games.matchit.models import Deck
from games.matchit.state import Options
from records.models import Result
from tests.tabs import MatchItTab

pytestmark = pytest.mark.slow

BUTTONS = [
    "draw",
    "pass",
    "call",
    "knock",
    "hint",
    "hide",
    "pick_up",
    "help_on",
    "name_colour",
    "point",
]


@pytest.mark.parametrize(
    "query",
    ["players=1&computers=2&hourglass=yes", "players=2&computers=1", "players=3&hands=open"],
)
def test_tapping_anything_is_always_answered_and_ends_the_game(
    client_of, ada, clock, deal_as, monkeypatch, query
):
    random = Random(query)
    for method in ("random", "shuffle", "sample"):
        monkeypatch.setattr(f"games.engine.service.RANDOM.{method}", getattr(random, method))
    deal_as(rules.deal(Deck.objects.get(slug="age-4").cards, 3, Options(), 0, random))
    tab = MatchItTab(client_of(ada), query)
    shown = tab.do("knock").text
    for _ in range(2000):
        if "pulse-url" not in tab.status:
            break
        clock.shift(random.choice([0.2, 3]))
        cards = re.findall(r'name="card" value="([^"]+)"', shown)
        picked = " ".join(random.sample(cards, min(len(cards), random.choice([1, 1, 1, 2]))))
        name = random.choice(BUTTONS + ["lay"] * 12)
        answers = [tab.pulse(), tab.do(name, picked, random.choice(COLOURS))]
        assert [answer.status_code for answer in answers] == [200, 200]
        shown = answers[1].text
    assert tab.game.status == "finished"
    assert Result.objects.get().place in (1, 2, 3)
