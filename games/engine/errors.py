"""Why a request about a game cannot be met. Django turns each into an error page."""

from django.core.exceptions import BadRequest
from django.http import Http404
from django.utils.translation import gettext_lazy


class InvalidRequestError(BadRequest):
    """The request makes no sense. The reason is fit to show to the user."""


class GoneError(InvalidRequestError):
    """The address may have been right, but its cards can no longer be had."""

    for_child = gettext_lazy("Those cards are not here any more. Choose others!")


class ClassmateGoneError(GoneError):
    for_child = gettext_lazy("Someone in that game has left the class. Choose anew!")


class NotYourGameError(Http404):
    """The game does not exist, or the player has no seat in it. Outsiders cannot tell which."""
