import pytest

from cards.models import CardSet
from cards.paper import PAGE_HEIGHT, PAGE_WIDTH
from games.matchit.models import Deck


@pytest.mark.parametrize("layout", [CardSet.PAPER, Deck.PAPER])
def test_every_card_is_printed_once_with_its_back_behind_it(layout):
    pages = layout.pages(range(25))
    assert [place.face for page in pages for place in page] == [*range(25)]
    for page in pages:
        assert len({(place.x, place.y) for place in page}) == len(page)
        for place in page:
            assert PAGE_WIDTH - (place.back_x + layout.width) == place.x
            assert place.x in layout.xs
            assert 12 <= place.y <= PAGE_HEIGHT - layout.height - 12
