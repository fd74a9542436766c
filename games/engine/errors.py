"""Why a request about a game cannot be met. Django turns each into an error page."""

from django.core.exceptions import BadRequest
from django.http import Http404
from django.utils.translation import gettext_lazy


class InvalidRequestError(BadRequest):
    """A request that makes no sense, with a reason that is fit to show."""


class GoneError(InvalidRequestError):
    """The address may have been right, but its cards can no longer be had."""

    for_child = gettext_lazy("Those cards are not here any more. Choose others!")


class ClassmateGoneError(GoneError):
    for_child = gettext_lazy("Someone in that game has left the class. Choose anew!")


class NotYourGameError(Http404):
    """The game does not exist, or the player has no seat in it. Outsiders cannot tell which."""
