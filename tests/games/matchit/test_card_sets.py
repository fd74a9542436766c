"""Match it, dealt from a card set."""

import html
import re
from collections import defaultdict
from datetime import timedelta
from itertools import permutations
from random import Random

import pytest
from django.http import QueryDict
from django.utils import translation

from cards import uploads
from cards.access import Audience
from cards.faces import Face
from cards.models import CardSet
from cards.pairs import Pair
from games.matchit import set_deck
from games.matchit.cards import CARDS, SEATS, cards_needed
from games.matchit.game_rules import MATCH_IT
from games.matchit.settings import MatchItSettings
from games.models import KIND_OF_CARDS, Game
from games.registry import GAMES
from live.models import Room
from pages.teacher.reports.selection import Selection
from records.learning.hints import hinted_items
from records.models import Result
from school.models import Task
from school.tasks.day import Day
from tests.factories import ResultFactory, make_card_set
from tests.games.matchit.positions import position
from tests.media import make_photo_set
from tests.playing import play_through
from tests.tabs import MatchItTab, words
from upkeep.schedule import delete_expired

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def set_of(*pairs, slug="egne"):
    card_set = CardSet(slug=slug, names={"nb": "Egne"}, audience=Audience.PUBLIC)
    card_set.set_pairs(pairs)
    card_set.save()
    return card_set


def pair(item, first, second, **fields):
    return Pair(Face.typed(first), Face.typed(second), fixed_id=item, **fields)


def give(kari, cards, **values):
    sent = {"cards": cards, "who": "all", "goal": "rounds", "when": "now", **values}
    assert kari.post(f"{kari.at}todays-game/", sent).status_code == 302


def slots(deck):
    found = defaultdict(set)
    for key, face in deck.faces.items():
        found[CARDS[key].quantity].add(face.value)
    return list(found.values())


def names_in_hand(response):
    found = re.findall(r'name="card" value="[^"]+" aria-label="([^"]+)"', response.text)
    return [html.unescape(name) for name in found]


@pytest.mark.parametrize("language", ["nb", "nn", "en"])
def test_no_card_of_a_built_in_set_has_two_legal_readings(language):
    random = Random(language)
    card_sets = list(CardSet.objects.filter(is_built_in=True))
    assert len(card_sets) > 20
    with translation.override(language):
        for card_set in card_sets:
            items = card_set.items
            for size in (0, 0, 0, 1, 3, 8, 20):
                wanted = random.sample([*items], min(size, len(items)))
                seats = random.choice(SEATS)
                deck = set_deck.make(card_set, wanted, seats, random)
                assert seats <= deck.slots <= 11, card_set.slug
                assert len(deck.cards) >= cards_needed(seats)
                assert {*deck.fronts} == {key for key in deck.cards if CARDS[key].colour}
                check_readings(deck, items)


def check_readings(deck, items):
    """Cards go together by the rules just when a child who knows the set would say so."""
    in_slot = defaultdict(list)
    for key, (face, subject) in deck.fronts.items():
        in_slot[CARDS[key].quantity].append((face, items[subject.item]))
    readings = []
    for cards in in_slot.values():
        pairs = {pair.id: pair for _face, pair in cards}.values()
        numbers = {pair.number for pair in pairs}
        assert len(pairs) == 1 or (len(numbers) == 1 and None not in numbers)
        faces = [*(face for face, _pair in cards), *(x for pair in pairs for x in pair.all_faces)]
        read_as = {*(face.meaning for face in faces), *(face.name for face, _pair in cards)}
        readings.append((read_as, {x.id for x in pairs}, {x for pair in pairs for x in pair.apart}))
    for (own, _ids, apart), (theirs, ids, _apart) in permutations(readings, 2):
        assert not own & theirs
        assert not apart & ids


def test_a_capital_goes_on_the_small_letter_and_on_a_picture_of_its_sound():
    letters = CardSet.objects.get(slug="letters")
    pictures = {x.value for x in CardSet.objects.get(slug="first-letters").items["s"].sides[0]}
    s, i = slots(set_deck.make(letters, ["s", "i"], 2, Random(1)))
    assert {"S", "s"} < s
    assert s & pictures
    assert {"I", "i"} <= i


def test_letters_that_sound_alike_are_never_in_one_deck():
    deck = set_deck.make(CardSet.objects.get(slug="letters"), ["k", "c", "s"], 2, Random(1))
    assert {subject.item for subject in deck.subjects.values()} == {"k", "s"}


def test_equal_sums_share_a_slot_and_other_rivals_are_left_out():
    card_set = set_of(
        pair("a", "3 · 4", "12"),
        pair("b", "2 · 6", "12"),
        pair("c", "dusin", "12"),
        pair("d", "2 · 7", "14"),
        pair("e", "C", "c", apart=("f",)),
        pair("f", "K", "k"),
    )
    deck = set_deck.make(card_set, [*"abcdef"], 2, Random(1))
    assert slots(deck) == [{"3 · 4", "2 · 6", "12"}, {"2 · 7", "14"}, {"C", "c"}]
    assert {(x.face.value, x.subject.item) for x in deck.fronts.values()} >= {("2 · 6", "b")}


def test_only_the_picked_items_are_dealt_unless_the_seats_need_more(ada):
    def dealt(query):
        deal = MatchItSettings.read(QueryDict(f"cards=letters&{query}"), ada).deal(ada, Random(1))
        return {subject.item for subject in deal.state.subjects.values()}

    assert dealt("items=m,r") == {"m", "r"}
    assert dealt("items=m,r,gone&computers=3") == {"m", "r", "s", "i"}
    assert len(dealt("")) == len(dealt("items=gone")) == 11


def test_a_face_that_is_only_heard_shows_its_name_or_its_picture():
    heard = Face("sound", "", {"nb": "bjeff"}, "a" * 32 + ".mp3")
    card_set = set_of(Pair(heard, Face.typed("hund")), pair("k", "mjau", "katt"))
    deck = set_deck.make(card_set, [], 2, Random(1))
    assert {"bjeff", "hund"} in slots(deck)
    assert {x.sound for x in deck.faces.values() if x.value == "bjeff"} == {heard.sound}
    deck = set_deck.make(CardSet.objects.get(slug="letter-sounds"), [], 2, Random(1))
    assert not [x for x in deck.faces.values() if x.is_by_ear or "lyden" in x.name]


@pytest.mark.parametrize(
    ("query", "status", "text"),
    [
        ("cards=dyr&computers=2", 200, "dyr "),
        ("cards=dyr&computers=3", 400, "for få ulike kort til 4 spillere"),
        ("cards=skjult", 400, "skjult"),
        ("cards=aldri", 400, "aldri"),
        ("cards=dyr&items=%3Cb%3E", 400, "forstår ikke"),
        ("deck=own&cards=dyr", 400, "forstår ikke"),
    ],
)
def test_an_address_is_dealt_or_refused_with_the_reason(client, query, status, text):
    make_card_set(pairs=3)
    make_card_set("skjult", audience=Audience.NOBODY)
    page = client.get(f"/matchit/?{query}")
    assert text in html.unescape(page.text)
    assert page.status_code == status


def test_a_decks_address_is_spelt_as_before_and_a_sets_leads_back_to_itself():
    def spelt(query):
        return MatchItSettings.read(QueryDict(query), None).query

    rest = "players=1&computers=1&strength=gentle&hands=hidden&hourglass=no"
    assert spelt("deck=full&cards=letters&items=s") == f"deck=full&tigers=yes&{rest}"
    assert spelt("deck=own&cards=blue-1") == f"deck=own&cards=blue-1&tigers=yes&{rest}"
    with_set = spelt("deck=&cards=letters&items=s,i")
    assert with_set == spelt(with_set) == f"cards=letters&{rest}&items=i%2Cs"


def test_editing_the_set_changes_no_game_and_its_words_stay_text(client_of, ada):
    card_set = set_of(*(pair(f"p{n}", f"<i>{n}", f"&{n}") for n in range(11)))
    tab = MatchItTab(client_of(ada), "cards=egne&players=2&hands=open")
    before = names_in_hand(tab.do("hint"))
    assert len(before) == 5
    assert "<i>" not in tab.page.text
    card_set.set_pairs(pair(f"p{n}", f"ny {n}", f"nytt {n}") for n in range(11))
    card_set.save()
    assert names_in_hand(MatchItTab(tab.client, "cards=egne&players=2&hands=open").page) == before


def test_a_wrong_card_is_explained_by_name_and_steers_the_questions(client_of, ada, deal_as):
    deal_as(position("blue-4", "green-5 red-4", "red-5 yellow-8"))
    with_pictures = "s,i,l,o,r,e,a,m,u,n,t"
    tab = MatchItTab(client_of(ada), f"cards=letters&items={with_pictures}&players=2&hands=open")
    answer, setup = tab.do("lay", "green-5"), tab.game.setup
    small, capital = setup.faces["green-5"], setup.faces["blue-4"]
    assert f"«liten {small.value}» og «stor {capital.value}» hører ikke sammen." in words(answer)
    assert 'data-about="top-aloud"' in tab.do("lay", "red-4").text  # A picture's name is said.
    tab.do("lay", "red-5")
    assert "data-about" not in tab.do("lay", "green-5").text  # A letter is for the child to read.

    seen = Result.objects.get(player=ada).observations
    items = [tab.game.state["subjects"][key]["item"] for key in ("green-5", "blue-4")]
    assert CardSet.objects.get(slug="letters").items[items[0]].second == small
    assert [(x["item"], x["on_item"]) for x in seen["refused"]] == [tuple(items)]
    assert seen["missed"] == [{"item": item} for item in items[::-1]]
    assert {*hinted_items(ada.pk, CardSet.objects.get(slug="letter-sounds"), None)} == {*items}
    assert hinted_items(ada.pk, CardSet.objects.get(slug="dice"), None) == []


@pytest.fixture
def kari(client_of, teacher, school_class):
    client = client_of(teacher)
    client.at = f"/teacher/classes/{school_class.pk}/"
    return client


def test_a_task_is_done_by_its_own_set_and_items_and_not_by_a_deck_of_that_name(kari, ada):
    make_card_set("full", pairs=4)
    give(kari, "matchit:full", amount=1)
    task = Task.objects.get()
    assert Day(ada).next.cards == CardSet.objects.get(slug="full")
    page = kari.get(f"{kari.at}todays-game/{task.pk}/").text
    assert re.search(r'value="([^"]+)"[^>]*data-pairs="\d+"\s+checked', page)[1] == "matchit:full"
    play_through(MATCH_IT, MatchItSettings(deck="full"), ada)
    assert Day(ada).next
    play_through(MATCH_IT, MatchItSettings.read(QueryDict(task.query), ada), ada)
    assert not Day(ada).next

    give(kari, "matchit:letters", typed="s i", amount=1)
    play_through(MATCH_IT, MatchItSettings(deck="", card_set="letters", items="l,o"), ada)
    assert Day(ada).next
    play_through(MATCH_IT, MatchItSettings(deck="", card_set="letters", items="i,s"), ada)
    assert not Day(ada).next


def test_the_teacher_seats_a_table_with_some_letters_and_sees_them_next_time(kari, ada, emil):
    tables = {f"table-{pupil.pk}": 1 for pupil in (ada, emil)}
    sent = {"start": "", "size": 4, "cards": "matchit:letters", "typed": "m r a", **tables}
    assert kari.post(f"{kari.at}seating/", sent).status_code == 302
    assert {each["item"] for each in Game.objects.get().state["subjects"].values()} == {*"mra"}
    assert "Match it, Store og små bokstaver ( Aa, Mm, Rr )" in words(
        kari.get(f"{kari.at}seating/")
    )


def test_a_child_opens_a_table_with_the_set_that_they_last_played(client_of, ada):
    play_through(MATCH_IT, MatchItSettings(deck="", card_set="times-tables"), ada)
    client_of(ada).post("/table/open/?game=matchit&seats=4")
    assert "cards=times-tables" in Room.objects.get().query


def test_the_report_keeps_a_sets_matches_apart_from_the_quantities(kari, client_of, ada, deal_as):
    deal_as(position("blue-4", "red-4", "red-5 yellow-8"))
    tab = MatchItTab(client_of(ada), "cards=letters")
    tab.do("lay", "red-4")
    report = GAMES["matchit"].report
    results = Result.objects.filter(player=ada)
    section = report.pupil_section(ada.pk, [report.played(results.get())], results)
    assert not any(bar.share.of for bar in section.by_quantity.bars + section.by_picture.bars)
    assert report.export_cells(results.get())[:2] == [1, 0]
    page = words(kari.get(f"/teacher/pupils/{ada.pk}/"))
    assert "Store og små bokstaver : 1 av 1 alene, 0 av 0 med hjelp" in page


def test_a_task_whose_set_is_left_with_one_answer_closes_no_game(kari, ada):
    card_set = set_of(pair("a", "3 · 4", "12"), pair("b", "2 · 5", "10"))
    give(kari, "matchit:egne", amount=1)
    assert Day(ada).free_games == []
    card_set.set_pairs([pair("a", "3 · 4", "12"), pair("b", "2 · 6", "12")])
    card_set.save()
    assert Day(ada).free_games


def test_the_filter_tells_a_deck_from_a_set_with_its_slug(ada):
    cards = {"player": ada, "kind": "matchit", "card_set": "dyr", "card_set_names": {"nb": "Dyr"}}
    deck = ResultFactory(**cards)
    from_set = ResultFactory(**cards, settings={KIND_OF_CARDS: "cardset"})
    for value, name, result in [("dyr", "Dyr", deck), ("dyr:cardset", "Dyr (kortsett)", from_set)]:
        selection = Selection(QueryDict(f"cards=matchit:{value}"), Result.objects.all())
        assert (selection.labels, [*selection.results]) == ([name], [result])


def test_a_set_is_printed_as_a_deck_and_says_what_it_left_out(kari):
    address = f"/teacher/sets/{CardSet.objects.get(slug='letters').pk}/print/?backs=no"

    def printed(page):
        sheets = re.findall(r'role="img"\s+aria-label="([^"]+)"', page.text)
        return [name for sheet in sheets for name in sheet.split("; ") if name]

    assert len(printed(whole := kari.get(f"{address}&game=matchit"))) == 65
    assert printed(kari.get(f"{address}&game=matchit")) == printed(whole)
    some = kari.get(f"{address}&game=matchit&items=k,s&items=c")
    assert len(printed(some)) == 15
    assert {"blått kort, stor K", "grønt kort, liten s"} < {*printed(some)}
    assert "et annet kort i den: Cc" in words(some)
    assert kari.get(f"{address}&game=memory").status_code == 404


def test_a_games_photos_outlive_their_set(client_of, ada, time_machine):
    card_set = make_photo_set()
    photos = [f"/uploads/{pair.first.value}" for pair in card_set.pairs]
    tab = MatchItTab(client_of(ada), "cards=bilder&players=2&hands=open")
    assert all(photo in tab.page.text for photo in photos)
    tab.do("hint")
    card_set.delete()
    time_machine.move_to(tab.game.moved_at + uploads.GRACE + timedelta(days=1))
    delete_expired()
    tab = MatchItTab(client := client_of(ada), "cards=bilder&players=2&hands=open")
    assert any("bilde" in name for name in names_in_hand(tab.page))
    assert all(client.get(photo).getvalue().startswith(b"\xff\xd8") for photo in photos)
