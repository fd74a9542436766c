"""Who is signed in on a device, who has joined them there, and when that ends."""

import time
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import update_last_login
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.exceptions import SessionInterrupted
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from common import address
from players.models import Role, User
from players.signin import device, guesses, home
from players.written_once import update_row

IDLE_SECONDS = 20 * 60
# Noting every tap would double the writes of a game. Those who sign in together are noted apart.
NOTED_EVERY_SECONDS = range(30, 60)
AWAITED_SECONDS = 120
ACTIVE_AT, JOINED, AWAITED = "active_at", "joined", "awaited"
LET_IN_BY = "let_in_by"  # The adults whose open lessons the children here have come in by.
# Open pages hold a stamp that was made with it, so it must not follow the module's name.
SALT = "players.signin.sessions"
SIGNED_OUT = "vriogvend.signed_out"  # In the META of the request that finds a sign-in ended.
STAFF_PAGES = ("/teacher/", "/admin/")

View = TypeVar("View", bound=Callable[..., Any])


@transaction.atomic
def sign_in(request: HttpRequest, pupil: User) -> None:
    """Sign a pupil in on this device.

    Whoever was signed in here, a teacher included, is signed out.
    """
    auth.logout(request)
    auth.login(request, pupil)
    note_activity(request, pupil)
    guesses.unlock(pupil)


@transaction.atomic
def sign_in_at_home(request: HttpRequest, pupil: User, has_slip: bool) -> None:
    """Sign a pupil in without the lesson page taking them to be in class."""
    came_to_class_at = pupil.last_login if signed_in(pupil) else None
    auth.logout(request)
    auth.login(request, pupil)
    if came_to_class_at:  # The lesson page shows only the play since the last sign-in.
        User.objects.filter(pk=pupil.pk).update(last_login=came_to_class_at)
    request.session[home.AT_HOME] = True
    if has_slip:
        request.session[home.BY_SLIP] = True


def hand_over(request: HttpRequest) -> None:
    """Sign out whoever is here, since a child has come to a way in.

    A child who gives up, or whose card is dead, must not go on as the last user.
    """
    if _is_in_background(request):  # A page whose sign-in has ended is redirected here.
        return
    request.META[device.CHANGED_HANDS] = True
    if request.user.is_authenticated:
        auth.logout(request)


def _is_in_background(request: HttpRequest) -> bool:
    """Return whether a browser asks for anything but a page. `Sec-Fetch-Dest` needs HTTPS."""
    is_from_page = request.method == "GET" and "Referer" in request.headers
    return is_from_page and "text/html" not in request.headers.get("Accept", "text/html")


@receiver([auth.user_logged_in, auth.user_logged_out])
def _note_change_of_hands(request: HttpRequest | None, **rest: object) -> None:
    if request:
        request.META[device.CHANGED_HANDS] = True


def join(request: HttpRequest, classmate: User) -> None:
    """Let a classmate hold a seat on this device, until either of the two is signed out."""
    mark = {str(classmate.pk): classmate.get_session_auth_hash()}
    request.session[JOINED] = joined(request) | mark
    update_last_login(User, classmate)
    User.objects.filter(pk=classmate.pk).update(active_at=timezone.now())
    guesses.unlock(classmate)


def signed_in(pupil: User) -> bool:
    """Return whether the pupil is signed in, as far as we can tell without a request from them."""
    if not (pupil.active_at and pupil.school_class):
        return False
    return pupil.school_class.unpaused_since(pupil.active_at).total_seconds() < IDLE_SECONDS


def seconds_left(request: HttpRequest) -> int:
    """Return how long it is until a pupil is signed out for being idle."""
    pupil = request.user
    if not (isinstance(pupil, User) and pupil.is_in_class):
        return IDLE_SECONDS
    return int(IDLE_SECONDS - (_now(pupil) - request.session[ACTIVE_AT]))


def _now(pupil: User) -> float:
    return pupil.school_class.unpaused_time if pupil.school_class else time.time()


def note_activity(request: HttpRequest, pupil: User) -> None:
    request.session[ACTIVE_AT] = _now(pupil)
    update_row(User, pupil.pk, active_at=timezone.now())


@receiver(auth.user_logged_out)
def _note_leaving(request: HttpRequest, user: User | None, **rest: object) -> None:
    if user and home.AT_HOME not in request.session:
        leaving = [str(user.pk), *joined(request)]
        User.objects.filter(pk__in=leaving).update(active_at=None)


def has_joined(request: HttpRequest, classmate: User) -> bool:
    return is_among(joined(request), classmate)


def joined(request: HttpRequest) -> dict[str, str]:
    """Return the classmates who have signed in on this device, each with a mark of that sign-in."""
    return dict(request.session.get(JOINED, {}))


def is_among(signed_in_here: Mapping[str, str], classmate: User) -> bool:
    return signed_in_here.get(str(classmate.pk)) == classmate.get_session_auth_hash()


def wait_for(request: HttpRequest, classmate_ids: list[str], onward: str) -> None:
    """Remember which classmates this device is waiting for.

    A card that is scanned meanwhile opens in another tab, and must know that it is awaited.
    """
    request.session[AWAITED] = [classmate_ids, onward, time.time() + AWAITED_SECONDS]


def stop_waiting(request: HttpRequest) -> dict[str, str]:
    """Stop waiting, and return the ids of those who were awaited, with where each was to go."""
    classmate_ids, onward, until = request.session.pop(AWAITED, ([], "", 0))
    return dict.fromkeys(classmate_ids, onward) if time.time() < until else {}


def stamp(request: HttpRequest) -> str:
    """Return a mark of this sign-in, by which an open page can tell that it is somebody else's."""
    if not request.user.is_authenticated:
        return ""
    return salted_hmac(SALT, str(request.session.session_key)).hexdigest()[:12]


def context(request: HttpRequest) -> dict[str, object]:
    own = stamp(request) if hasattr(request, "user") else ""
    return {
        "sign_in_stamp": own,
        "has_feide": bool(settings.FEIDE),
        "release": settings.RELEASE,
        "has_own_https": bool(address.own_https_port()),
        "can_be_overheard": address.can_be_overheard(request),
    }


def always_open(view: View) -> View:
    """Mark a public view as one that is served even where a child ought to sign in first."""
    view.login_required, view.is_always_open = False, True  # type: ignore[attr-defined]
    return view


def keep_signed_in(request: HttpRequest) -> None:
    """Note that the request's pupil is active, in the caller's transaction if there is one."""
    assert isinstance(request.user, User)
    with transaction.atomic(savepoint=False):
        note_activity(request, request.user)
        try:
            request.session.save()
        except UpdateError:  # Another tab has just signed out.
            raise SessionInterrupted from None


def is_time_to_note(request: HttpRequest) -> bool:
    pupil = request.user
    if not (isinstance(pupil, User) and pupil.role == Role.PUPIL) or pupil.is_at_home:
        return False
    idle = _now(pupil) - request.session[ACTIVE_AT]
    between_notes = NOTED_EVERY_SECONDS[pupil.pk % len(NOTED_EVERY_SECONDS)]
    clock_was_set_back = idle < -between_notes
    is_by_child = not request.path.endswith("/pulse/")  # A page sends pulses by itself.
    return bool(clock_was_set_back or (is_by_child and idle >= between_notes))


def _end_if_idle(request: HttpRequest, pupil: User) -> None:
    now = _now(pupil)
    if now - request.session.setdefault(ACTIVE_AT, now) >= IDLE_SECONDS:
        auth.logout(request)


class KeepSignedIn(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        if is_time_to_note(request):
            keep_signed_in(request)


class SignInMiddleware(MiddlewareMixin):
    """End an idle pupil's sign-in. Then, and on a class's device, nobody plays as a guest."""

    def process_request(self, request: HttpRequest) -> None:
        was_pupil = ACTIVE_AT in request.session
        request.user = auth.get_user(request)  # Always needed, and a lazy one is slow to use.
        if isinstance(request.user, User) and request.user.role == Role.PUPIL:
            home.describe(request, request.user)
            if not request.user.is_at_home:
                _end_if_idle(request, request.user)
        if was_pupil and not request.user.is_authenticated:
            request.session.flush()
            request.META[SIGNED_OUT] = True

    def process_view(
        self, request: HttpRequest, view: object, *rest: object
    ) -> HttpResponse | None:
        if request.user.is_authenticated or hasattr(view, "is_always_open"):
            return None
        if not request.path.startswith(STAFF_PAGES) and home.come_back(request):
            return None
        if SIGNED_OUT in request.META:
            return redirect("front")
        if request.path.startswith(STAFF_PAGES) or not device.has_class(request):
            return None
        school_class = device.remembered_class(request)
        return redirect(school_class.sign_in_path if school_class else "class_code")

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        home.forget_unless_theirs(request, response)
        if device.CHANGED_HANDS not in request.META:
            # Django deletes the cookie of an ended sign-in that it finds here. By the time that
            # the answer arrives, the cookie may hold the next sign-in.
            request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        return response
