"""A restore turns back what was done, and not what was revoked."""

import io

import pytest
from django.core.management import call_command
from django.test import Client
from django_otp.plugins.otp_totp.models import TOTPDevice

from cards.access import Audience
from cards.models import CardSet
from harness.server import Program
from players import deleting, roster
from players.audit import audit_log
from players.audit.models import Entry
from players.feide.models import Account, Ban
from players.models import HeldPupil, SchoolClass, User, pupils_visible_to
from players.schools import posts
from players.signin import home, second_factor
from records.models import Result
from tests.cards.editor import Form
from tests.factories import PASSWORD, ClassFactory, StaffFactory, make_card_set
from tests.municipality import add_school, make_group, make_substitute, staff_at
from tests.tabs import MemoryTab, join, tap_pictures, words
from upkeep import schedule
from upkeep.backups import access_facts

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _backups(transactional_db, settings, tmp_path):
    settings.BACKUP_DIR = tmp_path / "kept"


@pytest.fixture
def monday(tmp_path):
    def take():
        call_command("backup", tmp_path / "monday.zip")
        return tmp_path / "monday.zip"

    return take


def restore(path):
    call_command("restore", path, stdout=(said := io.StringIO()))
    return said.getvalue()


def gets_in(path, values=None, client=None):
    client = client or Client()
    client.get(path, follow=True) if values is None else client.post(path, values)
    return "_auth_user_id" in client.session


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def test_cards_codes_passwords_and_phones_stay_revoked(
    monday, client_of, teacher, admin, ada, emil
):
    at, substitute = (
        f"/teacher/classes/{ada.school_class_id}/",
        make_substitute(ada.school_class, 5),
    )
    (phone := Client()).get(home.slip_path(ada), follow=True)
    phone.post("/home/stay/")
    leaver, disabled = StaffFactory(username="borte"), StaffFactory(username="sperret")
    TOTPDevice.objects.create(user=teacher)
    second_factor.renew_recovery_codes(teacher)
    backup, office = monday(), client_of(admin)

    office.post(f"/teacher/pupils/{ada.pk}/new-card/")
    office.post(f"{at}substitutes/{substitute.pk}/end/")
    office.post(f"{at}new-code/")
    office.post(f"/admin/staff/{leaver.pk}/delete/")
    office.post(f"/admin/staff/{teacher.pk}/reset-second-factor/")
    Form(office, f"/admin/staff/{disabled.pk}/").send(is_active=[])
    teacher.set_password("et helt nytt passord")
    teacher.save()
    new_phone, new_card = TOTPDevice.objects.create(user=teacher), fresh(ada).sign_in_path

    assert "stay revoked" in restore(backup)
    assert not gets_in(ada.sign_in_path)
    assert not gets_in(home.slip_path(ada))
    assert not gets_in("/", client=phone)
    assert not gets_in("/substitute/", {"code": substitute.code})
    assert Client().get(ada.school_class.sign_in_path).status_code == 404
    tap_pictures(tablet := Client(), fresh(ada), ada.pictures.split())
    assert "_auth_user_id" not in tablet.session
    for name in ("borte", "sperret", "kari"):
        assert not gets_in("/login/", {"username": name, "password": PASSWORD})
    assert not User.objects.filter(username="borte").exists()
    assert [*TOTPDevice.objects.values_list("key", flat=True)] == [new_phone.key]
    assert second_factor.recovery_codes_left(teacher) == 0
    assert gets_in(new_card)
    assert gets_in(emil.sign_in_path)
    assert gets_in("/login/", {"username": "kari", "password": "et helt nytt passord"})


def test_nobody_sees_again_what_they_have_lost(monday, teacher, ada, emil, far, client_of, admin):
    school, kim = ada.school_class.school, roster.add(ada.school_class, "Kim")
    liv = roster.add(ada.school_class, "Liv")
    leader, leaver, group = staff_at(school, True), staff_at(school), make_group(ada, emil)
    ada.school_class.teachers.add(leaver)
    photos = make_card_set(audience=Audience.SCHOOL, school=school)
    from_feide = staff_at(school, username="feide:1")
    Account.objects.create(user=from_feide, issuer="x", subject="y")
    backup = monday()

    posts.give(None, leader, school, is_admin=False)
    posts.end(None, leaver, school)
    roster.change_group(group, [], [ada])
    roster.change(emil, school_class=far.school_class)
    roster.change(kim, school_class=ClassFactory(school=far.school))
    roster.change(liv, school_class=ClassFactory(school=add_school("Ny skole")))
    photos.set_audience(Audience.NOBODY)
    client_of(admin).post(f"/admin/staff/{from_feide.pk}/delete/")
    restore(backup)
    for adult in (leader, leaver, group.teachers.get()):
        assert not pupils_visible_to(fresh(adult), right=2).exists()
    assert [*pupils_visible_to(teacher)] == [ada]
    assert [fresh(x).school_class.school for x in (emil, kim)] == [far.school] * 2
    assert HeldPupil.objects.get().pupil == liv  # Her new school is newer than the backup.
    assert not CardSet.objects.offered_to(ada).contains(photos)
    assert (Ban.objects.get().subject, Account.objects.count()) == ("y", 0)


class TestDeletedPupils:
    @pytest.fixture
    def restored(self, monday, client_of, teacher, ada, emil):
        MemoryTab(client_of(ada)).finish()
        MemoryTab(join(client_of(emil), ada), f"opponent={ada.pk}").flip(0)
        make_group(ada, emil, teacher=teacher)
        backup = monday()
        client_of(teacher).post(f"/teacher/pupils/{ada.pk}/delete/")
        assert "Pupils deleted since: 1" in restore(backup)
        schedule.delete_expired()

    def test_only_their_own_admins_see_them(self, restored, client_of, teacher, ada, emil, far):
        leader = client_of(staff_at(ada.school_class.school, is_admin=True))
        assert "hentet tilbake elever" in leader.get("/teacher/").text
        assert "Ada" in words(leader.get("/admin/restored-pupils/"))
        client_of(far.admin).post("/admin/restored-pupils/", {"pupil": ada.pk, "delete": ""})
        assert "Ada" not in words(client_of(far.admin).get("/admin/restored-pupils/"))
        assert not gets_in(ada.sign_in_path)

        own = ("", "lesson/", "plan/", "results.csv")
        pages = [f"/teacher/classes/{x.pk}/{y}" for x in teacher.classes.all() for y in own]
        at = f"/teacher/classes/{emil.school_class_id}/"
        pages += [at + page for page in ("pupils/", "cards/", "leaderboard/")]
        for page in pages:
            answer = client_of(teacher).get(page)
            assert (answer.status_code, b">Ada" in answer.getvalue()) == (200, False), page
        for page in ("/", "/leaderboard/", "/memory/choose/", f"/memory/?opponent={ada.pk}"):
            assert "Ada" not in words(client_of(fresh(emil)).get(page, follow=True)), page
        assert client_of(teacher).get(f"/teacher/pupils/{ada.pk}/").status_code == 404
        client_of(teacher).post(f"{at}delete/", {"sure": "on"})
        assert HeldPupil.objects.count() == 1

    def test_one_who_is_kept_has_everything(self, restored, client_of, admin, ada):
        client_of(admin).post("/admin/restored-pupils/", {"pupil": ada.pk, "keep": ""})
        kept = fresh(ada)
        assert (kept.school_class, kept.groups.count(), kept.results.count()) == (
            ada.school_class,
            1,
            1,
        )
        assert (str(kept), kept.animal, gets_in(ada.sign_in_path)) == ("Ada", ada.animal, True)

    def test_one_who_is_deleted_again_is_gone(self, restored, client_of, admin, ada):
        client_of(admin).post("/admin/restored-pupils/", {"pupil": ada.pk, "delete": ""})
        assert (User.objects.filter(pk=ada.pk).count(), Result.objects.count()) == (0, 0)


def test_a_schools_admin_keeps_the_later_log(monday, client_of, teacher, ada, far):
    leader, backup = staff_at(ada.school_class.school, is_admin=True), monday()
    client_of(teacher).post(f"/teacher/pupils/{ada.pk}/new-card/")
    restore(backup)
    seen = [(x.deed, x.pupil) for x in Entry.objects.visible_to(leader)]
    assert seen == [("restore.backup", None), ("access.secrets", ada)]
    assert not Entry.objects.visible_to(far.admin).filter(deed="access.secrets").exists()


def test_undoing_a_restore_gives_the_state_from_before_it(monday, settings, ada, emil, far):
    photos, backup = make_card_set(audience=Audience.NOBODY), monday()
    (new_class := ClassFactory(name="3X")).teachers.add(newcomer := staff_at(new_class.school))
    roster.add(new_class, "Kim")
    roster.change(ada, school_class=new_class)
    roster.change(emil, school_class=ClassFactory(school=add_school("Ny skole")))
    Account.objects.create(user=ada, issuer="x", subject="y")
    make_substitute(far.school_class)
    photos.set_audience(Audience.SCHOOL)
    before = access_facts.stored_in()

    restore(backup)
    assert (fresh(ada).school_class.name, gets_in(fresh(ada).sign_in_path)) == ("3X", True)
    User.objects.filter(pk=ada.pk).update(last_login=None)
    [replaced] = settings.BACKUP_DIR.iterdir()
    deleting.delete_user(StaffFactory())  # On SQLite, it gets the newcomer's number.
    restore(replaced)
    assert access_facts.stored_in() == before
    assert pupils_visible_to(fresh(newcomer)).count() == 2


def test_what_is_revoked_stays_so_through_two_restores(monday, tmp_path, client_of, teacher, ada):
    older, kim = monday(), roster.add(ada.school_class, "Kim")
    newcomer = StaffFactory(username="ny")
    call_command("backup", newer := tmp_path / "wednesday.zip")
    client_of(teacher).post(f"/teacher/pupils/{kim.pk}/new-card/")
    User.objects.filter(pk=newcomer.pk).update(is_active=False)
    restore(older)
    restore(newer)
    assert (gets_in(kim.sign_in_path), gets_in(fresh(kim).sign_in_path)) == (False, True)
    assert not fresh(newcomer).is_active


def test_deleting_revokes_as_much_as_withdrawing(
    monday, client_of, admin, teacher, other_teacher, ada, outsider, far
):
    photos, group = make_card_set(), make_group(outsider, name="Dysleksi")
    helper, at = group.teachers.get(), f"/teacher/classes/{ada.school_class_id}/"
    backup, office = monday(), client_of(admin)
    office.post(f"/admin/sets/{photos.pk}/delete/")
    office.post(f"/teacher/classes/{group.pk}/delete-group/")
    office.post(f"/teacher/pupils/{ada.pk}/new-card/")
    office.post(f"{at}new-code/")
    Form(office, f"{at}settings/").send(teachers=[other_teacher.pk])
    for gone in (ada.school_class, far.school_class):
        office.post(f"/teacher/classes/{gone.pk}/delete/", {"sure": "on"})
    far.group.delete()
    office.post(f"/admin/schools/{far.school.pk}/delete/")

    restore(backup)
    client_of(admin).post("/admin/restored-pupils/", {"pupil": [ada.pk, far.pupil.pk], "keep": ""})
    assert (fresh(photos).audience, fresh(ada).role) == (Audience.NOBODY, "pupil")
    for adult in (helper, teacher, far.admin, far.teacher):
        assert not pupils_visible_to(fresh(adult), right=2).exists()
    assert not gets_in(ada.sign_in_path)
    assert Client().get(ada.school_class.sign_in_path).status_code == 404


def test_a_class_that_was_deleted_by_mistake_comes_back_whole(
    monday, client_of, admin, teacher, ada
):
    backup = monday()
    client_of(teacher).post(f"/teacher/classes/{ada.school_class_id}/delete/", {"sure": "on"})
    restore(backup)
    client_of(admin).post("/admin/restored-pupils/", {"pupil": ada.pk, "keep": ""})
    assert [*pupils_visible_to(teacher)] == [ada]
    assert gets_in(ada.sign_in_path)
    assert Client().get(ada.school_class.sign_in_path).status_code == 200


def test_a_new_installation_whose_admin_has_the_same_name_takes_nobody_away(monday, admin, ada):
    backup, (number, username) = monday(), (admin.pk, admin.username)
    for model in (User, SchoolClass, Entry):
        model.objects.all().delete()
    audit_log.record(None, "access.member_added", StaffFactory(pk=number, username=username))
    assert "Nothing here tells" in restore(backup)
    assert [*pupils_visible_to(User.objects.get(username="kari"))] == [ada]


def test_it_says_when_no_admin_is_left(monday, admin, teacher):
    backup = monday()
    StaffFactory(role="admin")
    deleting.delete_user(admin)
    assert "no admin now" in restore(backup)


def test_a_spare_machine_with_an_older_backup_does_not_undo_a_newer(
    monday, tmp_path, client_of, teacher, ada
):
    spare = Program(tmp_path / "spare")
    assert "Nothing here tells" in spare.run("restore", str(monday())).stdout
    client_of(teacher).post(f"/teacher/pupils/{ada.pk}/new-card/")
    StaffFactory(username="ny")
    assert "Nothing here tells" in spare.run("restore", str(monday())).stdout
    script = (
        "from players.models import User;"
        "print(User.objects.get(given_name='Ada').link_key, User.objects.staff().count())"
    )
    assert spare.run("shell", "-v0", "-c", script).stdout.split() == [fresh(ada).link_key, "2"]


def test_the_lesson_page_counts_nobody_as_signed_in_after_a_restore(
    monday, client_of, teacher, ada
):
    lesson = f"/teacher/classes/{ada.school_class_id}/lesson/"
    assert gets_in(ada.sign_in_path)
    assert "1 av 1 er logget inn" in words(client_of(teacher).get(lesson))
    restore(monday())
    assert "0 av 1 er logget inn" in words(client_of(teacher).get(lesson))
