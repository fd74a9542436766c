"""The lane that everything a board sends goes through, whoever is playing.

Most requests are moves. Here they pass only the middleware that bears on them, and those that
wait together share one commit. Begin reading at `answer_together`.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache

from django.core.handlers.exception import response_for_exception
from django.db import InterfaceError, OperationalError, transaction
from django.db.transaction import TransactionManagementError
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, ResolverMatch, resolve
from django.utils import translation

from games.engine import store
from pages.pupil.play import changes
from pages.pupil.play.redirects import page_that_helps
from players.language import speak
from players.signin import sessions
from server.move_middleware import Passage

# Only such a path is looked up, so that no other page is slowed or fills the cache of addresses.
ENDINGS = ("/move/", "/pulse/", "/new/")
OUTAGES = (OperationalError, InterfaceError)


def answer_together(requests: Sequence[HttpRequest]) -> list[HttpResponse]:
    """Answer these requests from boards. One that is turned away goes straight to the last step."""
    moves = [MoveRequest(request) for request in requests]
    for move in moves:
        try:
            move.identify()  # Who is it?
            move.admit()  # May they?
        except Exception as error:
            move.error = error
    admitted = [move for move in moves if move.error is None]
    # Every worker locks its games in this order, so that two do not wait for each other.
    _apply_and_store_together(sorted(admitted, key=lambda move: move.change.game_uuid))
    return [move.draw() for move in moves]


class TurnedAwayError(Exception):
    """The middleware has answered the request by itself."""

    def __init__(self, response: HttpResponse) -> None:
        super().__init__()
        self.response = response


class MoveRequest:
    """One request on its way through the lane."""

    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.error: Exception | None = None  # What has stopped it, if anything has.
        self._passage = Passage(request)
        self._language: str | None = None
        self._is_time_to_note = False

    def identify(self) -> None:
        """Find the session, the user and the language, and check the sign-in and CSRF."""
        self._address = self.request.resolver_match = _resolve(self.request.path_info)
        response = self._passage.go_in(self._address)
        self._language = translation.get_language()
        if response:
            raise TurnedAwayError(response)
        # Asked only once, since a note that is rolled back has still changed the session.
        self._is_time_to_note = sessions.is_time_to_note(self.request)

    def admit(self) -> None:
        """Read what the board has sent, and ask whether the player may do it."""
        kind_of_change = changes.BY_URL_NAME[str(self._address.url_name)]
        self.change = kind_of_change(self.request, **self._address.kwargs)
        self.change.prepare()

    def apply_and_store(self) -> None:
        self._speak_own_language()
        self._keep_signed_in()
        self.change.make()

    def draw(self) -> HttpResponse:
        self._speak_own_language()
        try:
            if self.error:
                if not isinstance(self.error, OUTAGES):
                    self._keep_signed_in()  # A refused tap also shows that the child is there.
                raise self.error  # Django's error pages look at the exception being handled.
            response = self.change.draw()
        except Exception as error:
            response = self._draw_refusal(error)
        return self._passage.go_out(response)

    def _draw_refusal(self, error: Exception) -> HttpResponse:
        self._passage.prepare_for_refusal()
        if isinstance(error, TurnedAwayError):
            return error.response
        return page_that_helps(self.request, error) or response_for_exception(self.request, error)

    def _keep_signed_in(self) -> None:
        if self._is_time_to_note:
            sessions.keep_signed_in(self.request)

    def _speak_own_language(self) -> None:
        """Take the thread's language back from the other moves."""
        if self._language:
            speak(self._language)


def _apply_and_store_together(moves: list[MoveRequest]) -> None:
    """Give the moves one commit. If one is at fault or is kept waiting, each gets its own.

    That is rare, and so costs less than a savepoint for every move.
    """
    if not moves:
        return
    try:
        with transaction.atomic():
            if len(moves) > 1:
                store.limit_waits_for_locks()
            for move in moves:
                move.apply_and_store()
            if transaction.get_rollback():  # Django would undo them all without a word.
                raise TransactionManagementError
    except Exception as error:
        is_outage = isinstance(error, OUTAGES) and not store.gave_up_on_lock(error)
        for move in moves:
            if is_outage or len(moves) == 1:
                move.error = error
            else:
                _apply_and_store_together([move])


def is_from_board(method: str | None, path: str) -> bool:
    if method != "POST" or not path.endswith(ENDINGS):
        return False
    try:
        address = _resolve(path)
    except Resolver404:
        return False
    belongs_to_a_game = "spec" in address.kwargs
    return belongs_to_a_game and address.url_name in changes.BY_URL_NAME


@lru_cache(maxsize=2048)
def _resolve(path: str) -> ResolverMatch:
    address = resolve(path)
    address.tried = None  # It is for a debug page, and is larger than all the rest.
    return address


class LaneMiddleware:
    """The way into the lane under any other server than `serve`, one request at a time."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not is_from_board(request.method, request.path_info):
            return self.get_response(request)
        [response] = answer_together([request])
        return response
