"""Who is asking, and what they may fetch."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from players import guests
from players.models import Role, SchoolClass, User


def current_player(request: HttpRequest) -> User | None:
    """Return whoever is signed in, or else the guest who has played in this browser."""
    return request.user if isinstance(request.user, User) else guests.recognise(request)


def enrolled_player(request: HttpRequest) -> User | None:
    """Return the current player, and store a welcomed guest who has never played."""
    return request.user if isinstance(request.user, User) else guests.enrol(request)


def current_username(request: HttpRequest) -> str:
    """Return the player's username, which is known even for a guest who is not stored yet."""
    return request.user.get_username() or guests.username_of(request)


def current_pupil(request: HttpRequest) -> User:
    return _signed_in_as(request, Role.PUPIL)


def current_teacher(request: HttpRequest) -> User:
    return _signed_in_as(request, Role.TEACHER, Role.ADMIN)


def current_admin(request: HttpRequest) -> User:
    return _signed_in_as(request, Role.ADMIN)


def current_editor(request: HttpRequest) -> User:
    if not (teacher := current_teacher(request)).is_editor:
        raise PermissionDenied
    return teacher


def _signed_in_as(request: HttpRequest, *roles: Role) -> User:
    if isinstance(request.user, User) and request.user.role in roles:
        return request.user
    raise PermissionDenied


def get_class(request: HttpRequest, class_id: int) -> SchoolClass:
    return get_object_or_404(SchoolClass.objects.visible_to(current_teacher(request)), pk=class_id)


def get_pupil(request: HttpRequest, pupil_id: int) -> User:
    classes = SchoolClass.objects.visible_to(current_teacher(request))
    return get_object_or_404(User, pk=pupil_id, school_class__in=classes)


def onward_address(request: HttpRequest, otherwise: str) -> str:
    """Return the request's `next` if it is on this site, or else the address of that name."""
    onward = request.GET.get("next", "")
    is_ours = onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)
    return onward if is_ours else reverse(otherwise)
