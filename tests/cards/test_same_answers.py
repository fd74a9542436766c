"""Two pairs may have the same answer, and then never lie together."""

from itertools import combinations
from random import Random

import pytest

from cards import lettering, rivals
from cards.faces import Face
from cards.grids import filled_by
from cards.models import CardSet
from cards.pairs import Pair
from games.find import dealing, together
from games.find.planning import Planner
from games.memory.settings import MemorySettings
from games.memory.spec import GridForm
from tests.cards.editor import Form, own_sets
from tests.tabs import words

pytestmark = pytest.mark.django_db

FACTS = [(a, b) for a in range(1, 11) for b in range(1, 11)]
ARITHMETIC = ["times-tables", "division", "division-6-9", "sums-to-hundred", "minus-to-hundred"]


@pytest.fixture
def form(client_of, teacher):
    return Form(client_of(teacher), "/admin/sets/new/")


@pytest.mark.parametrize(
    "line", ["{a} · {b} = {c}", "{a}x{b}={c}", "{a} * {b}\t{c}", "{c} : {a} = {b}", "{c};{a} × {b}"]
)
def test_a_pasted_times_table_keeps_every_fact(form, line):
    paste = "\n".join(line.format(a=a, b=b, c=a * b) for a, b in FACTS)
    page = words(form.send(name_nb="Gange", paste=paste))
    [made] = own_sets()
    assert len(made.items) == 100
    assert all(pair.number for pair in made.pairs)
    assert "Par med samme svar" in page
    assert "feil" not in page


def test_pairs_that_share_a_card_keep_their_ids_through_edits(form):
    form.send(name_nb="Gange", paste="12 = 3 · 4\n12 = 2 · 6\n12 = 4 · 3\n3·4 = 12")
    assert "Settet har allerede paret «12 = 3 · 4»" in words(form.page)
    first, second, third = own_sets()[0].items
    form.send(place__3="1", remove__1="on")
    assert [*own_sets()[0].items] == [third, second]
    form.send(paste="12 = 3 · 4\n12 = 6 · 2")
    *known, new = own_sets()[0].items
    assert known == [third, second, first]
    assert new not in known


def test_a_wrong_answer_is_saved_and_pointed_out(form):
    page = words(form.send(name_nb="Gange", paste="7 · 8 = 54\n6 · 9 = 54\n3 = 7"))
    assert "Svaret i «7 · 8 = 54» ser ut til å være feil" in page
    assert (page.count("ser ut til å være feil"), own_sets()[0].size) == (1, 3)


@pytest.mark.parametrize(("answer", "is_wrong"), [("7", False), ("6", True), ("sju", False)])
def test_a_gap_is_checked_too(answer, is_wrong):
    assert Pair(Face.typed("3 + ? = 10"), Face.typed(answer)).has_wrong_answer == is_wrong


def test_no_built_in_answer_is_wrong():
    pairs = [pair for each in CardSet.objects.all() for pair in each.pairs]
    assert [str(pair) for pair in pairs if pair.has_wrong_answer] == []


def test_a_set_with_one_answer_breaks_no_page(form, client_of, ada):
    assert "Alle parene har samme svar" in words(form.send(name_nb="Tolv", paste="3·4=12\n2·6=12"))
    pupil = client_of(ada)
    assert "Tolv" not in pupil.get("/memory/choose/?cards=tolv", follow=True).text
    assert "for få kort" in words(pupil.get("/memory/?cards=tolv", follow=True))
    assert pupil.get("/find/?cards=tolv", follow=True).status_code == 200


@pytest.mark.parametrize("slug", [*ARITHMETIC, "letter-sounds"])
def test_a_memory_board_is_full_and_has_no_rivals(slug):
    card_set = CardSet.objects.get(slug=slug)
    apart, grid = card_set.kept_apart, filled_by(card_set.most_at_once)[-1]
    for seed in range(30):
        practised = ",".join(Random(seed).sample([*apart], seed % 12))
        settings = MemorySettings(grid.slug, slug, items=practised)
        dealt = [pair.id for pair in settings.deal(None, Random(seed)).setup.pairs]
        assert len({*dealt}) == grid.pairs
        assert not any(one in apart[other] for one, other in combinations(dealt, 2))


def test_a_board_is_filled_though_the_wanted_pair_shuts_out_two():
    items = {x: Pair(Face.typed(x), apart=("b", "c") * (x == "a")) for x in "abc"}
    assert rivals.filling(2, [*"abc"], items) == ["b", "c"]


def test_grids_go_by_the_pairs_that_can_lie_together():
    tables, division = (CardSet.objects.get(slug=slug) for slug in ARITHMETIC[:2])
    assert (tables.most_at_once, division.most_at_once) == (42, 10)
    picked = {"grid": "3x4", "items": ["3x4", "4x3", "2x6", "2x2"], "collection": tables}
    assert GridForm.as_query(picked) == {"grid": "2x2"}


@pytest.mark.parametrize("slug", ARITHMETIC)
def test_a_question_has_one_right_card_also_on_the_big_screen(slug, teacher):
    card_set = CardSet.objects.get(slug=slug)
    for seed in range(5):
        table = dealing.deal(card_set, None, [], False, Random(seed))
        questions = map(Planner(table.plan, []).question_about, table.plan.chosen)
        laid = [dealing.faces_of(question, 0, table.pairs) for question in questions]
        on_screen = together.questions(card_set, teacher, [], False, Random(seed))
        for asked, *cards in [*laid, *([each.asked, *each.faces] for each in on_screen)]:
            numbers = [card.number for card in cards]
            assert asked.number in numbers
            assert len({*numbers}) == len(numbers)


def test_printed_packs_hold_every_pair_and_no_rivals():
    packs = CardSet.objects.get(slug="times-tables").packs_on_paper
    assert sum(map(len, packs)) == 200
    assert all(2 * len({face.number for face in pack}) == len(pack) for pack in packs)


@pytest.mark.parametrize("written", ["3 + ? = 10", "100 − 40", "1000000-999999", "12 : 4 ="])
def test_a_sum_is_never_broken(written):
    assert [line.text for line in lettering.lines(written)] == [written]
    assert any(written in line.text for line in lettering.lines(f"Hva er svaret på {written}"))
