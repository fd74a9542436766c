import pytest
from django.utils import translation

from cards.access import Audience
from cards.faces import Face
from cards.grids import filled_by
from cards.models import CardSet
from cards.names import translated
from cards.pairs import Pair
from cards.shapes import SHAPES
from games.matchit.models import Deck
from records.models import Result
from seeds import built_in
from tests.factories import make_card_set
from tests.tabs import MemoryTab, pairs_of, words

pytestmark = [pytest.mark.slow, pytest.mark.django_db]

SIZES = {
    "emoji": 18,
    "shapes": 18,
    "dice": 10,
    "ten-frames": 11,
    "things": 10,
    "friends-of-ten": 6,
    "sums": 10,
    "letter-sounds": 29,
    "letters": 29,
    "first-letters": 26,
    "norwegian-words": 22,
    "english-words": 22,
    "clock": 18,
    "short-words": 16,
    "numbers-1-5": 5,
    "numbers-0-10": 11,
    "number-words": 11,
    "friends-of-five": 6,
    "minus-to-ten": 10,
    "numbers-11-20": 10,
    "doubles": 10,
    "sums-to-twenty": 10,
    "minus-to-twenty": 12,
    "whole-hours": 12,
    "half-hours": 12,
    "tens-and-ones": 19,
    "sums-to-hundred": 23,
    "minus-to-hundred": 23,
    "times-tables": 100,
    "division": 50,
    "division-6-9": 40,
    "first-words": 101,
}


def number(face):
    if face.kind == "quantity":
        return int(face.value.partition("-")[2])
    first, sign, second = face.value.split()
    return int(first) + {"+": 1, "−": -1}[sign] * int(second)


SAME_NUMBER = [
    "dice",
    "ten-frames",
    "things",
    "sums",
    "numbers-1-5",
    "numbers-0-10",
    "number-words",
    "numbers-11-20",
    "minus-to-ten",
    "doubles",
    "sums-to-twenty",
    "minus-to-twenty",
]


def test_the_sets_and_which_of_them_share_records():
    assert [(each.slug, each.size) for each in CardSet.objects.all()] == [*SIZES.items()]
    groups = [each.record_group for each in CardSet.objects.all()]
    assert groups[0] == groups[1]
    assert len(set(groups)) == len(SIZES) - 1


@pytest.mark.parametrize("language", ["nb", "nn", "en"])
def test_no_two_pairs_look_or_sound_alike(language):
    translation.activate(language)
    for card_set in CardSet.objects.all():
        assert all(pair.is_well_formed for pair in card_set.pairs)
        assert len({pair.id for pair in card_set.pairs}) == card_set.size
        assert {x for pair in card_set.pairs for x in pair.alike} <= {x.id for x in card_set.pairs}
        pairs = card_set.items.values()
        names = [x for pair in pairs for x in {face.name for face in pair.sides[0]}]
        assert len(set(names)) == len(names), card_set


@pytest.mark.parametrize(
    ("slug", "belong_together"),
    [
        *((slug, lambda a, b: number(a) == number(b)) for slug in SAME_NUMBER),
        ("friends-of-five", lambda a, b: int(a.value[0]) + number(b) == 5),
        ("friends-of-ten", lambda a, b: int(a.value[0]) + number(b) == 10),
        ("letters", lambda a, b: a.value.lower() == b.value),
        ("letter-sounds", lambda a, b: translated(a.says)[0] == a.name[-1] == b.value),
        ("first-letters", lambda a, b: a.name[0].upper() == b.value),
        ("short-words", lambda a, b: a.names["nb"] == a.names["nn"] == b.value),
        ("whole-hours", lambda a, b: a.value == b.value),
        ("half-hours", lambda a, b: a.value == b.value),
        ("norwegian-words", lambda a, b: a.names["nb"] == a.names["nn"] == b.value),
        ("english-words", lambda a, b: a.names["en"] == b.value),
        ("clock", lambda a, b: a.value == b.value),
    ],
)
def test_two_cards_belong_together_exactly_when_they_are_a_pair(slug, belong_together):
    for language in ("nb", "nn", "en"):
        translation.activate(language)
        pairs = CardSet.objects.get(slug=slug).items.values()
        for one in pairs:
            for face in one.sides[0]:
                assert [x for x in pairs if belong_together(face, x.faces[1])] == [one]


@pytest.mark.parametrize(
    ("language", "lacking"), [("nb", "CQWYZÆÅ"), ("nn", "CQWYZÆÅ"), ("en", "QÆØÅ")]
)
def test_a_letter_is_left_out_only_if_no_picture_is_fair_to_it(language, lacking):
    items = CardSet.objects.get(slug="first-letters").items_in(language).values()
    assert {pair.second.value for pair in items} == {*"ABCDEFGHIJKLMNOPQRSTUVWXYZÆØÅ"} - {*lacking}


def test_each_path_has_its_steps_in_order_and_a_topic_for_each():
    for path, count in (("letters", 5), ("numbers", 19)):
        steps = CardSet.objects.filter(path=path).order_by("step")
        assert [each.step for each in steps] == [*range(1, count + 1)]
        assert all(each.topics.keys() == {"nb", "nn", "en"} for each in steps)


@pytest.mark.parametrize("slug", SIZES)
@pytest.mark.slow
def test_a_set_is_played_to_the_end_on_every_grid_it_offers(client_of, ada, slug):
    client, grids = client_of(ada), filled_by(CardSet.objects.get(slug=slug).most_at_once)
    for grid in grids:
        tab = MemoryTab(client, f"cards={slug}&grid={grid.slug}")
        tab.flip(0)
        for card in [card for pair in pairs_of(tab.game) for card in pair][1:]:
            answer = tab.flip(card)
        assert "Spillet er" in words(answer)
    results = Result.objects.filter(card_set=slug).values_list("grid", "moves")
    assert sorted(results) == [(grid.slug, grid.pairs) for grid in grids]


def test_every_shape_has_its_own_colour_and_its_own_outline():
    _names, colours, outlines, _details = zip(*SHAPES.values(), strict=True)
    assert len(set(colours)) == len(set(outlines)) == 18


def test_loading_again_restores_the_cards_and_keeps_what_an_admin_did(school_class):
    CardSet.objects.filter(slug="shapes").delete()
    own = make_card_set(slug="shapes")
    CardSet.objects.filter(slug="emoji").update(audience=0, position=99, stored_pairs=[])
    Deck.objects.get(slug="full").classes.add(school_class)
    built_in.load()
    emoji = CardSet.objects.get(slug="emoji")
    assert (emoji.size, emoji.audience, emoji.position) == (18, Audience.NOBODY, 99)
    assert CardSet.objects.get(slug="shapes").pairs == own.pairs
    assert [deck.slug for deck in Deck.objects.shown_to(school_class)] == ["full"]


def test_a_new_step_reaches_a_class_that_has_ticked_its_path(school_class, outsider):
    CardSet.objects.filter(slug="letter-sounds").delete()
    CardSet.objects.get(slug="letters").classes.add(school_class)
    CardSet.objects.get(slug="dice").classes.add(outsider.school_class)
    built_in.load()
    shown = [CardSet.objects.shown_to(each) for each in (school_class, outsider.school_class)]
    assert [{x.slug for x in own} for own in shown] == [{"letter-sounds", "letters"}, {"dice"}]


def test_every_picture_of_a_first_sound_is_spoken():
    for slug in ("first-letters", "letter-sounds"):
        pairs = CardSet.objects.get(slug=slug).pairs
        assert all(face.says_itself for pair in pairs for face in pair.sides[0])


def test_a_pair_that_an_upgrade_takes_out_is_kept_for_its_answers():
    card_set = CardSet.objects.get(slug="first-letters")
    card_set.set_pairs([*card_set.pairs, Pair(Face.typed("🌾"), Face.typed("Å"), fixed_id="aa")])
    card_set.save()
    built_in.load()
    assert [pair.id for pair in CardSet.objects.get(slug="first-letters").removed_pairs] == ["aa"]
