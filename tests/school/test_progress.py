"""The curves over the months, the parents' sheet, and the map as a file and as it was."""

import csv
import io
from datetime import UTC, date, datetime

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from cards.faces import Face
from cards.models import CardSet
from cards.pairs import Pair
from config.management.typed_dates import read_date
from players import deleting
from players.audit.models import AuditEvent, Entry
from players.models import SchoolClass, User
from records.learning import months, store
from records.learning.answers import Way
from records.learning.knowledge import Item, Knowledge
from records.models import ItemMark
from school.progress.for_parents import ForParents
from school.progress.growth import Growth
from school.progress.skills import Subject
from school.tasks import letters
from tests.factories import make_card_set
from tests.school.test_map import plays
from tests.tabs import words


@pytest.fixture
def on(time_machine):
    def travel(month, day=15, hour=12):
        time_machine.move_to(datetime(2026, month, day, hour, tzinfo=UTC))

    travel(9)
    return travel


def marks(pupil, items, cards="letters", is_known=True, way=Way.OWN):
    for item in items:
        store.set_mark(
            ItemMark(player=pupil, card_set=cards, item=item, is_known=is_known, way=way)
        )


def curve(*pupils, subject=Subject.LETTERS):
    return Growth(pupils).curve(pupils, subject)


def values(*pupils, **more):
    return {point.month.month: point.value for point in curve(*pupils, **more).points}


def printed(*arguments):
    call_command("knowledge", "--class", "2A", *arguments, stdout=(out := io.StringIO()))
    return [line.split("\t")[2:4] for line in out.getvalue().splitlines()]


def test_a_curve_follows_the_answers_and_is_made_again_by_a_strike(on, ada):
    plays(ada, "gk")
    on(11)
    plays(ada, rounds=24)
    assert values(ada) == {9: 4, 10: 4, 11: 6}
    store.rebuild(ada)
    assert values(ada) == {9: 4, 10: 4, 11: 6}
    for result in ada.results.filter(finished_at__month=9):
        with store.striking(result, True):
            pass
    assert [*values(ada)] == [11]


def test_each_thing_counts_once_whatever_shows_it(on, ada):
    marks(ada, "sil")
    marks(ada, "so", "letter-sounds")
    marks(ada, "so", "letter-sounds", way=Way.SEEN)
    marks(ada, "34", "dice")
    marks(ada, "45", "numbers-0-10")
    marks(ada, "4", "sums")
    marks(ada, ["sol", "hus"], "short-words")
    marks(ada, ["sol"], "first-words", way=Way.LAID)
    counts = [values(ada, subject=subject)[9] for subject in Subject]
    assert counts == [4, 3, 2, 1]


def test_doubt_is_no_fall_but_a_gap_is():
    noted = {}
    for month, item in enumerate(
        [Item(2), Item(4, known_since=1), Item(0.5, known_since=1), Item(-5, is_flagged=True)], 1
    ):
        months.note(noted, Way.OWN, Knowledge({"a": item}), date(2026, month, 1).toordinal())
    assert [each[Way.OWN] for each in noted.values()] == [{}, {"a": True}, {}, {"a": False}]


def test_a_month_ends_at_local_midnight(on, ada):
    marks(ada, "s")
    on(9, 30, 22)
    marks(ada, "i")
    assert values(ada) == {9: 1, 10: 2}


def test_a_classs_line_follows_the_same_pupils(on, school_class, ada, emil):
    marks(ada, "silo")
    on(10)
    marks(ada, "re")
    assert values(ada, emil) == {9: 4, 10: 6}
    marks(emil, "si")
    assert [point[1:] for point in curve(ada, emil).points] == [(4, 1, 4), (4, 2, 6)]
    deleting.delete_user(ada)
    assert values(*school_class.pupils_by_name()) == {10: 2}


def test_an_admin_sees_the_curves_without_any_history_being_read(on, client_of, admin, ada):
    plays(ada)
    client = client_of(admin)
    with CaptureQueriesContext(connection) as queries:
        page = client.get(f"/admin/schools/{ada.school_class.school_id}/progress/")
    assert "Ved slutten av Bokstaver Elever i dag 6 1" in words(page)
    assert "Ada" not in words(page)
    assert not any("records_result" in each["sql"] for each in queries)


def test_a_large_school_has_its_curves_on_several_pages(on, client_of, admin, ada):
    plays(ada)
    school = ada.school_class.school
    for number in range(12):
        SchoolClass.objects.create(name=f"0{chr(65 + number)}", school=school)
    address = f"/admin/schools/{school.pk}/progress/"
    first, second = (words(client_of(admin).get(address, {"page": n})) for n in (1, 2))
    assert "0L" in first
    assert "Side 1 av 2" in first
    assert "Elever i dag 6 1" not in first
    assert "Elever i dag 6 1" in second


def test_the_sheet_tells_what_is_learnt_and_next_and_names_every_set(
    on, client_of, teacher, ada, emil
):
    marks(ada, "sil")
    marks(ada, "12", "whole-hours")
    on(11)
    marks(ada, "or")
    marks(ada, "b", is_known=False)
    sheet = ForParents(ada, Growth([ada]))
    assert [(each.total, each.new) for each in sheet.learnt] == [(5, {"O", "R"})]
    assert [pair.id for pair in sheet.game.pairs] == [*"bsilor"]
    text = words(client_of(teacher).get(f"/teacher/classes/{ada.school_class_id}/parents/"))
    own, other = text.split("Hva Emil kan")
    assert all(each in own for each in ("Bokstaver: 5 I L O R S", "Øver på Bb", "(kan 2)"))
    assert all(each in other for each in ("ikke spilt nok", "Neste steg S I L O", "Klipp ut"))


def test_a_long_list_says_how_much_is_left_out(on, ada):
    marks(ada, CardSet.objects.get(slug="times-tables").items, "times-tables")
    [learnt] = ForParents(ada, Growth([ada])).learnt
    assert learnt.shown.more > 0
    assert len(learnt.shown.names) + learnt.shown.more == learnt.total == 100


def test_the_map_as_a_file_keeps_text_as_text(on, client_of, teacher, ada):
    card_set = make_card_set()
    card_set.set_pairs([Pair(Face.typed(x), Face.typed(y)) for x, y in (("=A1", "a"), ("b", "c"))])
    card_set.save()
    marks(ada, [card_set.pairs[0].id], card_set.slug)
    User.objects.filter(pk=ada.pk).update(family_name="@Berg")
    client, at = client_of(teacher), f"/teacher/classes/{ada.school_class_id}/"
    text = client.get(f"{at}map.csv?map=dyr").content.decode("utf-8-sig")
    headings, row = csv.reader(io.StringIO(text), delimiter=";")
    assert (row[:2], headings[2:]) == (["Ada", "'@Berg"], ["'=A1", "b"])
    assert "15.09.2026" in row[2]
    assert row[3] == "ikke prøvd"
    assert client.get(f"{at}map.xlsx").content.startswith(b"PK")
    assert "ikke noe kart" in words(client.get(f"{at}map.csv?map=sums", follow=True))
    assert Entry.objects.filter(deed=AuditEvent.EXPORTED_MAP).count() == 2


def test_the_map_as_it_was_has_what_has_left_the_set_since(on, school_class, ada):
    card_set = make_card_set(pairs=3)
    first, *rest = card_set.pairs
    marks(ada, [first.id], card_set.slug, is_known=False)
    on(10)
    marks(ada, [first.id], card_set.slug)
    on(11)
    card_set.set_pairs(rest)
    card_set.save()
    assert printed("--on", "2026-09-14") == printed() == []
    assert printed("--on", "14.10.2026") == [[first.first.name, "practise"]]
    assert printed("--on", "2026-10-15") == [[first.first.name, "knows"]]


@pytest.mark.parametrize(
    "typed", ["2026-10-03", "20261003", "3.10.2026", "03.10.26", "3/10/2026", "3. oktober 2026"]
)
def test_a_date_is_read_as_people_write_it(typed):
    assert read_date(typed) == date(2026, 10, 3)


@pytest.mark.parametrize("typed", ["", "yesterday", "2026-02-30", "10/31/2026", "2026-10"])
def test_anything_else_is_refused(typed):
    with pytest.raises(CommandError, match="is not a date"):
        read_date(typed)


def test_parents_are_not_sent_to_practise_a_set_that_is_gone(on, ada):
    card_set = make_card_set()
    marks(ada, [*card_set.items][:2], card_set.slug, is_known=False)
    assert ForParents(ada, Growth([ada])).practising
    card_set.delete()
    sheet = ForParents(ada, Growth([ada]))
    assert (sheet.practising, sheet.sets.names) == ([], ["Dyr"])


def test_the_game_for_home_is_never_a_single_pair(on, ada):
    ada.school_class.letter_order, ada.school_class.letter_marks = "silo", {"2026-08-17": 1}
    assert len(ForParents(ada, Growth([ada])).game.pairs) > 1


def test_a_word_to_lay_is_named_by_its_letters_and_not_by_its_numeral(db):
    labels = {pair.label for pair in CardSet.objects.get(slug="first-words").pairs}
    assert "ni" in labels
    assert all(map(str.isalpha, labels))


@pytest.mark.parametrize(
    "change",
    [
        lambda school_class: school_class.move_up("2A", school_class.school_year + 1),
        letters.take_mark_away,
        lambda school_class: letters.set_order(school_class, "olsi"),
    ],
    ids=["moved up", "mark taken away", "new order"],
)
def test_the_map_as_it_was_has_only_the_letters_that_were_taught_then(on, ada, change):
    school_class = ada.school_class
    letters.set_order(school_class, "silo")
    letters.move_mark(school_class, date(2026, 9, 14), 1)
    marks(ada, "so", is_known=False)
    on(10)
    change(school_class)
    assert ["stor O", "practise"] in printed()
    on(11)
    letters.take_mark_away(school_class)
    assert printed("--on", "2026-10-14") == [["stor S", "practise"]]
    assert ["stor O", "practise"] in printed("--on", "2026-10-15")
