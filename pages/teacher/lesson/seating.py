"""The teacher's form for seating a class: what to play, and each pupil's table."""

from math import ceil
from typing import NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.engine.errors import InvalidRequestError
from games.engine.service import RANDOM
from games.registry import GAMES
from live import rooms
from live.models import Room, RoomMember, Seating
from pages.teacher.item_picker import ItemPicker
from pages.teacher.same_gaps import SmallGroup, gaps_of, in_like_groups
from players.models import SchoolClass, User
from players.signin.sessions import signed_in
from records.learning.practice import WHAT_IS_NEEDED

SEAT_THE_REST = "rest"
SIZES = (2, 3, 4)
USUAL_SIZE = 4


class Table(NamedTuple):
    number: str  # Empty for those who are not seated.
    seated: list[tuple[User, forms.BoundField]]


def in_groups(pupils: list[User], size: int) -> list[list[User]]:
    """Divide the pupils into as few groups as hold them all, and as evenly as can be."""
    count = ceil(len(pupils) / size)
    return [pupils[number::count] for number in range(count)]


def without_the_busy(groups: list[list[User]], busy: set[User], size: int) -> list[list[User]]:
    """Keep the groups that lose nobody, and seat those who are left of the others together."""
    whole = [[*group] for group in groups if busy.isdisjoint(group)]
    broken = (group for group in groups if not busy.isdisjoint(group))
    left = [pupil for group in broken for pupil in group if pupil not in busy]
    for group in in_groups(left, size):
        smallest = min(whole, key=len, default=None)
        if len(group) == 1 and smallest and len(smallest) < size:
            smallest.extend(group)
        else:
            whole.append(group)
    return whole


class SeatingForm(ItemPicker):
    size = forms.TypedChoiceField(
        label=_("Pupils at each table"), coerce=int, choices=[(size, size) for size in SIZES]
    )

    is_for_tables = True

    def __init__(
        self,
        sent: QueryDict,
        school_class: SchoolClass,
        as_last_time: bool,
        sees_gaps: bool = False,
        small_group: SmallGroup | None = None,
    ) -> None:
        """Build the form.

        It is bound only after Start, since the other buttons just draw the groups anew. A small
        group from the map is seated alone, with its own deck.
        """
        super().__init__(sent if "start" in sent else None, school_class)
        self.pupils = school_class.pupils_by_name()
        self.sees_gaps, self.small_group = sees_gaps, small_group
        self.is_by_gaps = sees_gaps and "by_gaps" in sent
        practising = (spec for spec in self.games if spec.practises_gaps)
        own_gaps = {spec.slug: self.offer_what_is_needed(spec) for spec in practising}
        self.disturbed: list[Room] = []
        self.last = Seating.objects.filter(school_class=school_class).first()
        self.initial.update(size=USUAL_SIZE, cards="")
        if sent:
            self.initial.update(sent.dict(), items=sent.getlist("items"))
        elif self.last:
            self.initial.update(self.last.choices)
        if self.initial.get("cards") not in self.collections:
            # The last cards of the usual kind for the grade, in the game that seats the most.
            values = (
                value
                for value, spec in reversed(self.specs.items())
                if spec.kind_of(self.collections[value]) is spec.kinds_of_cards[0]
                and value not in own_gaps.values()
            )
            self.initial["cards"] = max(
                values,
                key=lambda x: (self.specs[x].most_seats, self.collections[x].suits(school_class)),
                default="",
            )
        spec = self.specs.get(self.initial["cards"])
        if self.is_by_gaps and spec and spec.slug in own_gaps:
            self.initial.update(cards=own_gaps[spec.slug], items=[], typed="")
        if small_group and not sent:
            self._deal_for(small_group)
        numbers = range(1, len(self.pupils) + 1)
        tables = [(number, _("Table %(number)d") % {"number": number}) for number in numbers]
        choices = [("", _("Not seated")), *tables]
        for pupil in self.pupils:
            self.fields[f"table-{pupil.pk}"] = forms.TypedChoiceField(
                label=str(pupil), choices=choices, coerce=int, required=False
            )
            self.initial[f"table-{pupil.pk}"] = ""
        wants_last = "last" in sent if sent else as_last_time
        for number, group in enumerate(self._suggested(wants_last), 1):
            self.initial.update({f"table-{pupil.pk}": number for pupil in group})

    def _deal_for(self, group: SmallGroup) -> None:
        """Pick the group's items, in the game that seats the most."""
        values = [value for value, cards in self.collections.items() if cards == group.card_set]
        if value := max(values, key=lambda each: self.specs[each].most_seats, default=None):
            self.initial.update(cards=value, items=group.items, typed="", size=USUAL_SIZE)

    @property
    def is_for_gaps(self) -> bool:
        return WHAT_IS_NEEDED in (self["cards"].value() or "")

    @property
    def picked_labels(self) -> list[str]:
        """Name the picked items. They are remembered from last time, so they must be in view."""
        cards, items, _unknown = self.picked()
        return [pair.label for item, pair in self.items_of(cards).items() if item in items]

    @property
    def tables(self) -> list[Table]:
        """Return the tables by number. Those who are not seated come last."""
        found: dict[str, list[tuple[User, forms.BoundField]]] = {}
        for pupil in self.pupils:
            field = self[f"table-{pupil.pk}"]
            found.setdefault(str(field.value() or ""), []).append((pupil, field))
        tables = [Table(number, seated) for number, seated in found.items()]
        return sorted(tables, key=lambda table: (not table.number, table.number.zfill(3)))

    def start(self) -> bool:
        kind, query = self.game()
        most = GAMES[kind].most_seats
        groups = {
            table.number: [pupil for pupil, _field in table.seated]
            for table in self.tables
            if table.number
        }
        for number, group in groups.items():
            if len(group) > most:
                reason = _("Table %(number)s has %(count)d pupils, and this game seats %(most)d.")
                self.add_error(None, reason % {"number": number, "count": len(group), "most": most})
        if not groups:
            self.add_error(None, _("Give at least one pupil a table."))
        if self.errors:
            return False
        try:
            rooms.check_groups(list(groups.values()), kind, query)
            new_groups = self._without_disturbing(list(groups.values()), kind, query)
            if new_groups is None:
                return False
            rooms.seat(self.school_class, new_groups, kind, query)
        except InvalidRequestError as error:
            self.add_error(None, str(error))
            return False
        self._remember([pupil for group in groups.values() for pupil in group])
        return True

    def _remember(self, seated: list[User]) -> None:
        given = self.cleaned_data
        choices = {name: value for name, value in given.items() if not name.startswith("table-")}
        Seating.objects.update_or_create(
            {"choices": choices, "groups": self._as_they_sit(seated)},
            school_class=self.school_class,
        )

    def _as_they_sit(self, pupils: list[User]) -> list[list[int]]:
        """Return the ids at these pupils' tables. With tables that play on, the form's differ."""
        tables = RoomMember.objects.filter(player__in=pupils).values("room")
        found = Room.objects.filter(pk__in=tables).with_members()
        return [
            [member.player_id for member in room.seated if member.player in self.pupils]
            for room in found
        ]

    def _without_disturbing(
        self, groups: list[list[User]], kind: str, query: str
    ) -> list[list[User]] | None:
        """Return the groups to seat, or None if the teacher must be asked about running tables."""
        seated = RoomMember.objects.filter(player__in=self.pupils)
        running = {
            room: {member.player for member in room.seated}
            for room in Room.objects.filter(pk__in=seated.values("room")).with_members()
            if room.is_mid_game
        }
        # A table that is playing just this goes on, so that a latecomer disturbs only their own.
        same = (self.school_class.pk, kind, query)
        going_on = [
            players
            for room, players in running.items()
            if (room.school_class_id, room.kind, room.query) == same
        ]
        groups = [group for group in groups if set(group) not in going_on]
        wanted = {pupil for group in groups for pupil in group}
        if self.data["start"] == SEAT_THE_REST:
            busy = {pupil for players in running.values() for pupil in players}
            size = min(self.cleaned_data["size"], GAMES[kind].most_seats)
            return without_the_busy(groups, busy, size)

        disturbed = [room for room, players in running.items() if players & wanted]
        if rooms.may_be_broken_up(disturbed, self.data["start"].split()):
            return groups
        self.disturbed = disturbed
        return None

    def _suggested(self, as_last_time: bool) -> list[list[User]]:
        """Suggest groups of the pupils who are signed in, or of all if nobody is."""
        here = [pupil for pupil in self.pupils if signed_in(pupil)] or self.pupils
        size = next((each for each in SIZES if str(each) == str(self.initial["size"])), USUAL_SIZE)
        if spec := self.specs.get(self.initial["cards"]):
            size = min(size, spec.most_seats)
        if self.small_group:
            return in_groups(self.small_group.pupils, size)
        if self.is_by_gaps and here:
            return in_like_groups(gaps_of(here), size)
        groups = []
        if as_last_time and self.last:
            for ids in self.last.groups:
                groups += in_groups([pupil for pupil in here if pupil.pk in ids], size)
        rest = [pupil for pupil in here if not any(pupil in group for group in groups)]
        RANDOM.shuffle(rest)
        for group in sorted(groups, key=len):
            if rest and len(group) < size:
                group.append(rest.pop())
        return groups + in_groups(rest, size)
