from django.db import connection
from django.test.utils import CaptureQueriesContext

from players import roster
from tests.factories import ResultFactory
from tests.tabs import words


def test_a_teacher_sees_their_own_classes_and_an_admin_all(
    client_of, teacher, admin, ada, outsider
):
    assert "2A Innlogging 1 elev" in words(client_of(teacher).get("/teacher/"))
    assert "3B" not in words(client_of(teacher).get("/teacher/"))
    assert "3B" in words(client_of(admin).get("/teacher/"))


def test_the_class_page_lists_each_pupils_records(client_of, teacher, ada, emil, time_machine):
    time_machine.move_to("2026-03-01 23:30Z")  # Past midnight in Oslo.
    ResultFactory(player=ada, moves=9, seconds=95)
    ResultFactory(player=ada, moves=14, seconds=61)
    ResultFactory(player=ada, moves=40, seconds=200, grid="6x6")
    ResultFactory(player=ada, moves=3, seconds=1, record_group="")
    text = words(client_of(teacher).get(f"/teacher/classes/{ada.school_class_id}/"))
    assert "Ada 4 02.03.2026 9 1:01 – – – – 40 3:20" in text
    assert "noe spill ennå: Emil Memory" in text


def test_pupils_are_sorted_as_norwegians_expect(client_of, teacher, school_class):
    expected = ["anna", "Émile", "Eva", "Zara", "Ærle", "Örjan", "Øyvind", "Åse"]
    for name in reversed(expected):
        roster.add(school_class, name)
    text = words(client_of(teacher).get(f"/teacher/classes/{school_class.pk}/"))
    assert sorted(expected, key=text.index) == expected


def test_the_class_page_takes_no_more_queries_for_more_pupils(client_of, teacher, school_class):
    client, counts = client_of(teacher), []
    for pupils in (1, 10):
        for _ in range(pupils):
            ResultFactory(player=roster.add(school_class, "Kim"))
        with CaptureQueriesContext(connection) as queries:
            client.get(f"/teacher/classes/{school_class.pk}/")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_empty_pages_say_what_to_do_next(client_of, teacher, other_teacher, school_class):
    assert "Opprett en" in words(client_of(other_teacher).get("/teacher/"))
    client = client_of(teacher)
    assert "Legg til fra klasseliste" in words(client.get(f"/teacher/classes/{school_class.pk}/"))
    pupil = roster.add(school_class, "Kim")
    assert "Skriv ut kortet" in words(client.get(f"/teacher/pupils/{pupil.pk}/"))
