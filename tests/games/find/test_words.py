"""Words that are laid a letter at a time."""

import html
import re
from collections import Counter
from datetime import timedelta
from random import Random

import pytest
from django.core.management import call_command
from django.utils import timezone, translation

from cards.faces import Face
from cards.models import CardSet, Recording
from cards.pairs import Pair
from cards.teaching import in_reach
from cards.words import are_laid, letters_of
from games.children import Child
from games.find import dealing, laying, rules, together
from games.find.game_rules import FIND
from games.find.questions import Plan
from games.find.settings import FindSettings
from games.find.simulated_child import player
from records.learning import store
from records.learning.answers import Answer, Way
from records.learning.knowledge import Knowledge, Status
from records.learning.ways import Learning
from records.learning.weighing import Round
from records.models import Result
from seeds.simulation import record
from tests.factories import adapt, make_card_set
from tests.tabs import MemoryTab, Tab, pairs_of, words

pytestmark = pytest.mark.django_db
HARD = ["hoppe", "Oslo", "e-post", "i dag", "menneskerettigheter", "собака", "مدرسة", "café"]


class WordTab(Tab):
    path = "/find/"

    def _read(self, response):
        self.last, text = response, html.unescape(response.text)
        if asked := re.search(r'aria-label="Finn: ([^"]*)"', text):
            self.asked, self.letters = asked[1], re.findall(r'data-letter="([^"]*)"', text)
            self.places = re.findall(r'class="open-card[^"]*"\s+value="(\d)"', text)
        return super()._read(response)

    def lay(self, letters, **how):
        for letter in letters:
            self.tap({"card": self.places[self.letters.index(letter)], **how})

    def lay_word(self, **how):
        self.lay([*letters_of(self.asked), *[""] * ("" in self.letters)], **how)

    def finish(self, **how):
        while "Spillet er ferdig" not in words(self.last):
            self.lay_word(**how)

    def landed(self, what):
        return re.search(rf'id="landed-{what}" hidden>(.*?)</span>', self.last.text)[1]

    @property
    def shown(self):
        """The letters on the asked card and beside it, whether or not a style hides them."""
        question = re.search(r'<div id="question".*?<p ', self.last.text, re.DOTALL)[0]
        return "".join(re.sub(r"<[^>]*>", "", question.removesuffix("<p ")).split())


def word_list(*texts):
    card_set = make_card_set("liste")
    card_set.set_pairs(Pair(Face.typed(text)) for text in texts)
    card_set.save()
    return card_set


def answers():
    return store.answers_in(Result.objects.latest("pk"))


def test_a_word_is_one_answer_and_a_wrong_letter_does_not_land(client_of, ada):
    tab = WordTab(client_of(ada), "cards=first-words&items=sol")
    assert (tab.asked, tab.shown, len(tab.letters)) == ("sol", "☀️", 6)
    tab.lay("s")
    wrong = next(letter for letter in tab.letters if letter not in "sol")
    tab.lay(wrong)
    assert tab.shown == "☀️s"
    assert f"Nå kommer o. Trykk på kort {tab.letters.index('o') + 1}." in words(tab.last)
    tab.lay("l")  # It is refused, and so does not count either.
    tab.lay("ol")
    assert "tatt 5 av 10" in tab.last.text
    tab.finish()
    found = [(x.item, x.way, x.is_right, x.written) for x in answers()]
    assert found == [("sol", Way.LAID, False, f"s{wrong}l"), ("sol", Way.LAID, True, "")]
    assert answers()[1].by_chance == pytest.approx(1 / (6 * 5 * 4), abs=1e-4)


def test_a_letter_sounds_by_its_recording_and_never_by_its_name(client_of, ada):
    tab = WordTab(client_of(ada), "cards=first-words&items=sol")
    heard = []
    for letter in "sol":
        tab.lay(letter)
        heard.append(re.findall('data-name="(.*?)"', tab.landed("letter") + tab.landed("word")))
    assert heard == [[], ["so"], ["sol"]]
    tab.finish()
    sound, sounds = "a" * 32 + ".mp3", CardSet.objects.get(slug="letter-sounds")
    Recording.objects.create(
        card_set=sounds, school_class=ada.school_class, language="nb", word="lyden s", sound=sound
    )
    tab.new_game()
    tab.lay("s")
    assert sound in tab.landed("letter")
    assert sound in tab.game.setup.uploads


@pytest.mark.parametrize("word", HARD)
@pytest.mark.parametrize("few_cards", [False, True])
def test_any_word_of_a_plain_list_can_be_spelt(client_of, ada, word, few_cards):
    item = next(x for x, pair in word_list(*HARD).items.items() if pair.first.value == word)
    table = dealing.deal(CardSet.objects.get(slug="liste"), ada, [item], False, Random(1))
    state = rules.begin(table.plan)
    state = rules.with_few_cards(state) if few_cards else state
    assert [step.item for step in state.questions] == [*word, ""]
    for step in state.questions:
        assert step.right_card in step.shown
        assert len({*step.cards}) == len(step.cards) <= 8
        assert len(step.shown) == 3 if few_cards else len(step.shown) > 4
    assert word[0].swapcase() in state.questions[0].cards
    tab = WordTab(client_of(ada), f"cards=liste&items={item}")
    tab.finish()
    assert [(x.way, x.is_right) for x in answers()] == [(Way.LAID, True)] * 2


def test_a_missing_double_letter_is_a_miss(client_of, ada):
    item = word_list("takk", "tak").pairs[0].id
    tab = WordTab(client_of(ada), f"cards=liste&items={item}")
    assert 'class="box' not in tab.last.text
    tab.lay([*"tak", "", "k", ""])
    tab.finish()
    assert [x.written for x in answers()] == ["tak", ""]


@pytest.mark.parametrize("is_known_to_be_silent", [False, True])
def test_without_sound_a_word_is_shown_and_covered_and_counts_apart(
    client_of, ada, is_known_to_be_silent
):
    item = word_list("sol", "is").pairs[0].id
    if is_known_to_be_silent:
        adapt(ada, no_sound=True)
    how = {} if is_known_to_be_silent else {"unheard": "yes"}
    tab = WordTab(client_of(ada), f"cards=liste&items={item}")
    assert tab.shown == "sol"
    tab.lay("s", **how)
    assert tab.shown == "?s"
    tab.lay("ol")
    tab.finish(**how)
    assert [x.way for x in answers()] == [Way.COPIED] * 2


def test_old_answers_to_a_list_are_not_spelling_and_memory_still_deals_it(client_of, ada):
    card_set = word_list("sol", "is", "ris")
    item, learning = card_set.pairs[0].id, Learning()
    for day in range(1, 9):
        learning.take_in([Answer(item, item, ("", "", ""))], day)
    assert learning.knowledge().status(item) == Status.KNOWN
    assert learning.knowledge(learning.next_way(card_set, True)).status(item) == Status.NOT_TRIED
    tab = MemoryTab(client_of(ada), "cards=liste&grid=2x2")
    tab.flip(0)
    for card in [card for pair in pairs_of(tab.game) for card in pair][1:]:
        answer = tab.flip(card)
    assert "Spillet er ferdig" in words(answer)


@pytest.mark.parametrize(
    ("texts", "is_laid"),
    [
        ("sol is i", True),
        ("a b c", False),
        ("12 34 56", False),
        ("2+2 3+3", False),
        ("🐱 is", False),
    ],
)
def test_only_words_are_laid(texts, is_laid):
    assert are_laid([Pair(Face.typed(text)) for text in texts.split()]) == is_laid


def test_of_the_built_in_sets_one_is_laid_and_its_words_are_regular():
    [card_set] = [each for each in CardSet.objects.all() if each.is_laid]
    for language in ("nb", "nn"):
        for pair in card_set.items_in(language).values():
            word = pair.second.value
            assert word == pair.first.names[language]
            assert not re.search(r"(.)\1|ng|nk|[skhgt]j|hv|[ae]i|au|øy|[cqwxz]|^s?k[iy]", word)
    assert letters_of("cafe\u0301\u00ad") == (*"caf", "é")


def test_only_words_of_the_letters_taught_are_offered(client_of, ada, school_class):
    school_class.letter_order, school_class.letter_marks = "olsimu", {"2020-08-17": 4}
    school_class.save()
    card_set = CardSet.objects.get(slug="first-words")
    assert [*in_reach(card_set, school_class)] == ["sol", "is"]
    tab = WordTab(client_of(ada), "cards=first-words")
    assert (tab.asked, {*tab.letters}) == ("sol", {*"olsi"})
    school_class.letter_order = "nesj"
    for language, found in (("nb", ["nese"]), ("nn", [])):  # It is "nase" in Nynorsk.
        with translation.override(language):
            assert [*in_reach(card_set, school_class)] == found


def test_a_class_that_can_make_no_word_yet_can_still_open_the_set(client_of, ada, school_class):
    school_class.letter_order, school_class.letter_marks = "ms", {"2020-08-17": 2}
    school_class.save()
    assert WordTab(client_of(ada), "cards=first-words").asked == "is"


def test_the_right_letter_has_no_place_of_its_own():
    plan = plan_for(["sol", "ris", "mus"])
    places = Counter(laying.steps_for("sol", plan, Random(n))[0].right_card for n in range(600))
    assert min(places[place] for place in range(6)) > 70


def test_the_big_screen_asks_for_a_missing_letter_and_tells_the_map_nothing(teacher):
    questions = together.questions(word_list("bil", "pil"), teacher, [], False, Random(1))
    learning = Learning()
    for each in questions:
        made = [each.asked.value.replace("_", face.value) for face in each.faces]
        assert [x for x in made if x in ("bil", "pil")] == [made[each.right_card]]
        assert (each.asked.name, len({*made})) == (made[each.right_card], 4)
        learning.take_in(each.answers, 1)
    assert (len(questions), learning.ways) == (10, {})


def test_a_lay_tells_more_than_a_choice_but_one_gives_no_tick():
    laid = Round(Knowledge(), [Answer("a", "a", (), by_chance=1e-6)], 1).after
    chosen = Round(Knowledge(), [Answer("a", "a", ("b", "c", "d"))], 1).after
    assert laid.score("a") > 2 * chosen.score("a") > 0
    assert laid.status("a") == Status.LIKELY


def plan_for(texts, knowledge=None, day=1, seed=0):
    return Plan(
        *(tuple(texts), tuple(texts), {}, {}, knowledge or Knowledge(), day, seed),
        cards=8,
        with_picture=tuple(texts),
        length=laying.WORDS,
        words={text: tuple(text) for text in texts},
    )


TWELVE = ["is", "sol", "ris", "rose", "lama", "mus", "ni", "melon", "ost", "tre", "salt", "tomat"]


def after_lessons(decide, random, texts=TWELVE):
    """Four lessons of four rounds."""
    learning = Learning()
    for day in [day for day in range(1, 5) for _round in range(4)]:
        state = rules.begin(plan_for(texts, learning.knowledge(Way.LAID), day, random.random()))
        while not rules.is_over(state):
            state, _events = rules.apply(state, 0, decide(state, 0), 0)
        learning.take_in(rules.answers(state), day)
    return learning.knowledge(Way.LAID)


def test_simulated_childrens_known_and_unknown_words_come_out_right():
    found, children = Counter(), 40
    for seed in range(children):
        random = Random(seed)
        child = Child(0, 0.92, 0, lacks=frozenset(random.sample(TWELVE, 3)))
        knowledge = after_lessons(player(child, random), random)
        found.update((word in child.lacks, knowledge.status(word)) for word in TWELVE)
    unknown, known = 3 * children, 9 * children
    assert found[True, Status.NEEDS_PRACTICE] >= 0.75 * unknown
    assert found[True, Status.KNOWN] <= 0.02 * unknown
    assert found[False, Status.KNOWN] >= 0.85 * known
    assert found[False, Status.NEEDS_PRACTICE] <= 0.005 * known


def test_a_beginner_is_told_from_a_child_who_taps_at_random():
    def blindly(state, now_ms):
        step = state.questions[state.done]
        card = step.right_card if state.is_showing_partner else random.choice(step.shown)
        return rules.Tap(card, state.taps)

    for seed in range(5):
        random = Random(seed)
        beginner = after_lessons(player(Child(0, 0.95, 0, frozenset(TWELVE)), random), random)
        assert not beginner.taps_at_random
        assert Status.NEEDS_PRACTICE in map(beginner.status, TWELVE)
        tapper = after_lessons(blindly, random)
        assert tapper.taps_at_random
        assert not {Status.KNOWN, Status.NEEDS_PRACTICE} & {*map(tapper.status, TWELVE)}


def test_the_map_names_the_way_and_shows_what_the_child_laid(client_of, ada, teacher):
    settings, child = FindSettings("first-words", "sol,ris"), Child(0, 1, 0, frozenset("o"))
    for day in range(4):
        record(FIND, settings, ada, child, timezone.now() - timedelta(days=4 - day), Random(day))
    client = client_of(teacher)
    class_page = client.get(f"/teacher/classes/{ada.school_class_id}/").text
    assert "legger ordet" in class_page
    assert "/check-up/" not in class_page
    page = client.get(f"/teacher/pupils/{ada.pk}/answers/?cards=first-words&item=sol&way=laid")
    assert re.search(r"La ordet som s[^o]l", words(page))
    assert store.knowledge_of(ada, "first-words").items == {}


def test_a_lists_map_opens_on_spelling_and_keeps_the_old_matches_apart(
    client_of, ada, teacher, capsys
):
    card_set = word_list("12", "34")
    record(FIND, FindSettings("liste"), ada, Child(0, 1, 0), timezone.now(), Random(1))
    card_set.set_pairs(
        Pair(Face.typed(word), fixed_id=pair.id)
        for word, pair in zip(("sol", "is"), card_set.pairs, strict=True)
    )
    card_set.save()
    record(FIND, FindSettings("liste"), ada, Child(0, 1, 0), timezone.now(), Random(1))
    address = f"/teacher/classes/{ada.school_class_id}/?map=liste"
    assert "legger ordet" in client_of(teacher).get(address).text
    assert "legger ordet" not in client_of(teacher).get(f"{address}&way=").text
    call_command("knowledge", "--class", ada.school_class.name)
    names = {line.split("\t")[2] for line in capsys.readouterr().out.splitlines()}
    assert names == {"sol", "is", "matched sol", "matched is"}
