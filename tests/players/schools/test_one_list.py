"""One list fills a school or a municipality."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from players import roster
from players.models import Role, SchoolClass, User
from players.schools.models import School
from tests.cards.editor import Form
from tests.municipality import FAR
from tests.tabs import words

LIST = """Elever høsten 2026

Fornavn;Etternavn;Skolenavn;Trinn;Klasse;Rolle
Nora;Lien;Ås skole;1;A;Elev
Nora;Lien;Øya skole;1;A;Elev
Emil;Berg;ÅS SKULE;1;1a;Elev
Kari;Li;Ås skole;1;A;Lærer
Theo;Dal;Ås skole;2;A;Elev
Uten;Sted;;2;A;Elev
"""
FILLED = {
    ("Ås skole", "1A", "Nora"),
    ("Ås skole", "1A", "Emil"),
    ("Ås skole", "2A", "Theo"),
    ("Øya skole", "1A", "Nora"),
}


def stored():
    columns = ["school_class__school__name", "school_class__name", "given_name"]
    return sorted(User.objects.filter(role=Role.PUPIL).values_list(*columns))


def send(client, text, **values):
    return words(client.post("/admin/import/", {"text": text, **values}, follow=True))


def test_it_is_previewed_and_can_be_brought_again(client_of, admin):
    client = client_of(admin)
    preview = send(client, LIST)
    assert "4 nye elever" in preview
    assert "Øya skole blir lagt til 1A blir lagt til 1 0 Nora Lien" in preview
    assert "Skole er ikke oppgitt (1) Rad 9 Uten Sted" in preview
    assert (stored(), School.objects.get().name) == ([], "")

    assert "4 elever ble lagt til" in send(client, LIST, add="")
    assert "0 elever ble lagt til" in send(client, LIST.upper(), add="")
    assert (stored(), School.objects.count()) == (sorted(FILLED), 2)


def test_a_child_who_has_changed_class_is_added_only_if_ticked(client_of, admin):
    send(client := client_of(admin), LIST, add="")
    changed = LIST.replace("Dal;Ås skole;2", "Dal;Ås skole;1")
    assert "En elev med dette navnet går i 2A" in send(client, changed)
    send(client, changed, add="")
    assert stored() == sorted(FILLED)
    send(client, changed, add="", pupil="8 Theo Dal")
    assert ("Ås skole", "1A", "Theo") in stored()


def test_a_schools_admin_fills_only_their_own(client_of, far):
    text = f"Skole,Klasse,Navn\n{FAR}vik,5C,Per Vik\nHjemme skole,2A,Pål Vik\nNy skole,2A,Ask Vik"
    assert "Ved en annen skole (2)" in send(client_of(far.admin), text)
    send(client_of(far.admin), text, add="")
    send(client_of(far.admin), "Klasse,Navn\n6C,Siv Vik", add="")
    assert {row[1:] for row in stored()} == {
        ("5C", "Per"),
        ("6C", "Siv"),
        (f"{FAR}klasse", f"{FAR}elev"),
    }
    assert {row[0] for row in stored()} == {far.school.name}


def test_what_cannot_be_placed_is_said(client_of, admin, school_class):
    client = client_of(admin)
    assert "hvilken av dem" in send(client, LIST, add="")
    assert "overskriften Klasse" in send(client, "Nora Lien\nEmil Berg").partition("Vis hvem")[2]
    roster.add(school_class, "Ada")
    crowd = "Klasse;Navn\n3A;Per Vik\n" + "".join(
        f"2A;Barn{'a' * (n % 30)} Nr{'x' * (n // 30)}\n" for n in range(60)
    )
    assert "plass til 60" in send(client, crowd)
    send(client, crowd, add="")
    assert [row[1:] for row in stored()] == [("2A", "Ada"), ("3A", "Per")]
    too_long = SimpleUploadedFile("x.csv", b"Klasse;Navn\n" + b"1A;Ada\n" * 20_000)
    assert "20000 rader" in send(client, "", file=too_long)


def test_the_command_does_the_same(db, tmp_path, capsys):
    (path := tmp_path / "list.csv").write_text(LIST, encoding="cp1252")
    for added in (4, 0):
        call_command("import_pupils", path, "--class", "*")
        assert f"{added} added" in capsys.readouterr().err
    assert stored() == sorted(FILLED)
    path.write_text("Klasse,Navn\n6C,Siv Vik")
    with pytest.raises(CommandError, match="Use --school"):
        call_command("import_pupils", path, "--class", "*")
    call_command("import_pupils", path, "--class", "*", "--school", "øya")
    assert ("Øya skole", "6C", "Siv") in stored()


def test_a_child_who_was_sent_away_or_renamed_is_not_added_again(client_of, admin):
    send(client := client_of(admin), LIST, add="")
    theo, emil = (User.objects.get(given_name=name) for name in ("Theo", "Emil"))
    roster.change(theo, school_class=School.objects.called("Øya skole").classes.get())
    roster.change(emil, given_name="Emilian")
    before, preview = stored(), send(client, LIST)
    assert "går i 1A, Øya skole" in preview
    assert "Emilian Berg" in preview
    send(client, LIST, add="")
    assert stored() == before


def test_next_years_list_waits_for_the_new_school_year(clock, client_of, admin):
    send(client := client_of(admin), "Klasse,Navn\n1A,Nora Lien\n1A,Emil Berg", add="")
    next_year = "Klasse,Navn\n2A,Nora Lien\n2A,Emil Berg\n1A,Siv Vik"
    assert "Flytt den opp først" in send(client, next_year)
    send(client, next_year, add="")
    assert len(stored()) == 2
    Form(client, f"/admin/schools/{School.objects.get().pk}/new-year/").send()
    send(client, next_year, add="")
    assert [row[1:] for row in stored()] == [("1A", "Siv"), ("2A", "Emil"), ("2A", "Nora")]
    assert {*SchoolClass.objects.values_list("school_year", flat=True)} == {2026}
    Form(client, f"/teacher/classes/{SchoolClass.objects.last().pk}/settings/").send(name="1B")
    assert stored()[0][1] == "1B"
