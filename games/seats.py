"""Who can be seated, and how a seat is shown: by a name, and by an animal or a drawing."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.forms import ClassmateGoneError
from games.models import Seat
from games.table import STAND_IN
from players.models import Role, User

COMPUTERS = {
    "gentle": _("Forgetful robot"),
    "clever": _("Clever robot"),
    "strong": _("Super robot"),
}
GUEST_ICONS = ("child", "friend", "third-child", "fourth-child")
CLASSMATE_ID = r"[1-9][0-9]{0,17}"


@dataclass(frozen=True)
class Sitter:
    name: str
    animal: str
    icon: str


def classmate(player: User | None, classmate_id: str) -> User:
    found = player.classmates().filter(pk=classmate_id).first() if player else None
    if found is None:
        raise ClassmateGoneError(gettext("You can only play against someone in your own class."))
    return found


def sitters(seats: Sequence[Seat]) -> list[Sitter]:
    computers = [seat for seat in seats if seat.computer or seat.has_left]
    return [
        _computer(seat, computers.index(seat) + 1 if len(computers) > 1 else None)
        if seat in computers
        else _person(seat)
        for seat in seats
    ]


def _computer(seat: Seat, number: int | None) -> Sitter:
    strength = seat.computer or STAND_IN
    return Sitter(f"{COMPUTERS[strength]} {number or ''}".strip(), "", strength)


def _person(seat: Seat) -> Sitter:
    icon = GUEST_ICONS[seat.number]
    if seat.player and seat.player.role != Role.GUEST:
        return Sitter(str(seat.player), seat.player.animal, icon)
    return Sitter(gettext("Player %(number)d") % {"number": seat.number + 1}, "", icon)
