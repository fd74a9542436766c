import pytest

from cards.printing import LAYOUTS, PAGE_HEIGHT, PAGE_WIDTH


@pytest.mark.parametrize("layout", LAYOUTS.values())
def test_every_card_is_printed_once_with_its_back_behind_it(layout):
    pages = layout.pages(range(25))
    assert [place.face for page in pages for place in page] == [*range(25)]
    for page in pages:
        assert len({(place.x, place.y) for place in page}) == len(page)
        for place in page:
            assert PAGE_WIDTH - (place.back_x + layout.width) == place.x
            assert place.x in layout.xs
            assert 12 <= place.y <= PAGE_HEIGHT - layout.height - 12
