"""A pupil's sign-in on the family's own phone.

It does not end with idleness or a pause, and shows no other child. A cookie can renew it for
months. That cookie dies with the child's card, and when anybody else uses the phone's browser.
"""

from datetime import timedelta

from django.contrib import auth
from django.core import signing
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from players.models import Role, User
from players.signin import device

COOKIE, LIFETIME, SALT = "home", timedelta(days=180), "players.signin.home"
# In the session.
AT_HOME, BY_CARD, HOMEWORK = "at_home", "by_card", "homework"
_USER_CHANGED = "vriogvend.user_changed"


def describe(request: HttpRequest, pupil: User) -> None:
    """Mark the request's pupil with where they are, and whether a game counts as homework."""
    pupil.is_at_home = AT_HOME in request.session
    pupil.does_homework = pupil.is_at_home or HOMEWORK in request.session


def may_stay(request: HttpRequest) -> bool:
    """Return whether the sign-in can be kept. One from the class's own page cannot."""
    return BY_CARD in request.session


def stay(request: HttpRequest, response: HttpResponse, pupil: User) -> HttpResponse:
    request.session[AT_HOME] = True
    device.keep(response, COOKIE, signing.dumps([pupil.pk, _mark(pupil)], salt=SALT), LIFETIME)
    return device.forget(response)


def staying_pupil(request: HttpRequest) -> User | None:
    try:
        pk, mark = signing.loads(request.COOKIES.get(COOKIE, ""), salt=SALT, max_age=LIFETIME)
    except signing.BadSignature:
        return None
    pupils = User.objects.admitted().filter(role=Role.PUPIL, school_class__allows_cards=True)
    pupil = pupils.filter(pk=pk).first()
    return pupil if pupil and constant_time_compare(mark, _mark(pupil)) else None


def come_back(request: HttpRequest) -> bool:
    """Sign in the pupil who stays on this phone, and return whether there is one."""
    if COOKIE in request.COOKIES and (pupil := staying_pupil(request)):
        auth.login(request, pupil)
        request.session.update({AT_HOME: True, BY_CARD: True})
        describe(request, pupil)
    return request.user.is_authenticated


def forget_unless_theirs(request: HttpRequest, response: HttpResponse) -> None:
    """Drop the cookie if its pupil has signed out, or somebody else has signed in."""
    is_in_doubt = _USER_CHANGED in request.META and COOKIE in request.COOKIES
    if is_in_doubt and staying_pupil(request) != request.user:
        response.delete_cookie(COOKIE, samesite="Lax")


@receiver([auth.user_logged_in, auth.user_logged_out])
def _note_change(request: HttpRequest | None, **rest: object) -> None:
    if request:
        request.META[_USER_CHANGED] = True


def _mark(pupil: User) -> str:
    return salted_hmac(SALT, pupil.link_key).hexdigest()
