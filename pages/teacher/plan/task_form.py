"""The form for a task: what, who, how much and when."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.db import transaction
from django.http import QueryDict
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from cards.collection import Collection
from common import names
from common.changes_only import ChangesOnlyForm, Value
from games.registry import GAMES, asking_game
from games.spec import GameSpec
from pages.teacher.game_picker import picker_value
from pages.teacher.item_picker import ItemPicker
from players.models import SchoolClass, User
from records.learning.paths import ON_PATH
from school.models import WEEKEND, Goal, Task, When, monday_of, school_week_of
from school.tasks import editing, giving, own_practice

EVERYONE, CHOSEN = "all", "chosen"  # Any other value of `who` is a group's id.
MOST = {Goal.ROUNDS: 30, Goal.MINUTES: 60}
USUAL_MINUTES = 10
LONGEST_HOMEWORK = timedelta(days=60)
SCHOOL_DAYS = range(5)
NOBODY = _("Tick at least one pupil.")


class TaskForm(ChangesOnlyForm, ItemPicker):
    """The form that makes or changes a task."""

    who = forms.ChoiceField(initial=EVERYONE, error_messages={"required": NOBODY})
    pupils = forms.TypedMultipleChoiceField(coerce=int, required=False)
    goal = forms.ChoiceField(label=_("How much"), choices=Goal, initial=Goal.ROUNDS.value)
    amount = forms.IntegerField(label=_("How many"), min_value=1, required=False)
    when = forms.ChoiceField(choices=When, initial=When.NOW.value)
    weekdays = forms.TypedMultipleChoiceField(
        choices=[(day, WEEKDAYS[day]) for day in SCHOOL_DAYS], coerce=int, required=False
    )
    due = forms.DateField(
        label=_("To be done by"),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )

    offers_paths = True
    usual_minutes, practice_rounds = USUAL_MINUTES, own_practice.USUAL_ROUNDS

    def __init__(
        self,
        data: Any,
        school_class: SchoolClass,
        week: date | None = None,
        task: Task | None = None,
        offers_groups: bool = True,
    ) -> None:
        """Build the form for a stored task, or for a new one in the week of a day."""
        ItemPicker.__init__(self, data, school_class)
        # It is played with several games, and so has a tab of its own.
        self.own_practice = self.offer_what_is_needed(asking_game())
        today = timezone.localdate()
        self.task = task or Task(school_class=school_class)
        day_in_week = task.starts_on if task else (week or today)
        self.first_day = max(today, monday_of(day_in_week))
        self.class_pupils = school_class.pupils_by_name()
        ids = [str(pupil.pk) for pupil in self.class_pupils]
        self.groups = self._groups() if offers_groups else {}
        choices = [EVERYONE, CHOSEN, *(str(group.pk) for group in self.groups)]
        self.fields["pupils"].choices = [(each, each) for each in ids]  # type: ignore[attr-defined]
        self.fields["who"].choices = [(each, each) for each in choices]  # type: ignore[attr-defined]
        # Homework that is set on a Friday is due on the next one.
        friday = giving.end_of_school_week(self.first_day + timedelta(days=1)) - WEEKEND
        self.initial["due"] = friday.isoformat()
        if task:
            self._show(task)

    def _groups(self) -> dict[SchoolClass, list[User]]:
        """Return the groups that have members in this class, each with those members."""
        groups = self.school_class.groups_within().prefetch_related("members")
        return {
            group: [pupil for pupil in self.class_pupils if pupil in group.members.all()]
            for group in sorted(groups, key=lambda group: names.sort_key(group.name))
        }

    def _show(self, task: Task) -> None:
        spec = GAMES[task.kind]
        who = EVERYONE if task.is_for_everyone else str(task.group_id or CHOSEN)
        self.initial.update(
            {name: value for name, value in QueryDict(task.query).items() if name in self.fields},
            cards=picker_value(spec, task.path or task.card_set, spec.kind_in(task.query)),
            items=task.items,
            who=who,
            pupils=[str(pupil.pk) for pupil in self.class_pupils if pupil in task.pupils.all()],
            goal=task.goal,
            amount=task.amount,
            when=task.when,
            weekdays=[*map(str, task.weekdays)],
        )
        if task.is_homework:
            self.initial["due"] = task.ends_on.isoformat()

    @property
    def options(self) -> list[tuple[str, GameSpec, Collection]]:
        return [option for option in super().options if option[0] != self.own_practice]

    @property
    def practice_cards(self) -> Collection:
        return self.collections[self.own_practice]

    def game(self, **overrides: str) -> tuple[str, str]:
        if self.cleaned_data["cards"] == self.own_practice:
            return asking_game().slug, own_practice.QUERY
        return super().game(**overrides)

    def was_shown(self) -> dict[str, Value]:
        return super().was_shown() if self.task.pk else {}

    @property
    def now_label(self) -> str:
        is_later = self.first_day > timezone.localdate()
        return str(_("All week") if is_later else When.NOW.label)

    @property
    def weekday_choices(self) -> list[tuple[str, date, bool]]:
        """Return each school day's value and date, and whether it is too late for it."""
        monday = school_week_of(self.task.starts_on if self.task.weekdays else self.first_day)
        days = [monday + timedelta(days=each) for each in SCHOOL_DAYS]
        today, held = timezone.localdate(), self.task.days if self.task.pk else []
        return [(str(day.weekday()), day, day < today and day not in held) for day in days]

    def clean(self) -> dict[str, Any]:
        given = super().clean()
        if not self.errors:
            self._clean_who(given)
            self._clean_amount(given)
            self._clean_when(given)
        return given

    def _clean_who(self, given: dict[str, Any]) -> None:
        given["group"] = next((each for each in self.groups if str(each.pk) == given["who"]), None)
        if given["group"]:
            given["pupils"] = self.groups[given["group"]]
        elif given["who"] == EVERYONE:
            given["pupils"] = list(self.class_pupils)
        else:
            given["pupils"] = [each for each in self.class_pupils if each.pk in given["pupils"]]
        if not given["pupils"]:
            self.add_error(None, NOBODY)

    def _clean_amount(self, given: dict[str, Any]) -> None:
        spec, goal = self.specs[given["cards"]], given["goal"]
        is_own = given["cards"] == self.own_practice
        if given["amount"] is None:
            rounds = self.practice_rounds if is_own else spec.usual_rounds
            given["amount"] = USUAL_MINUTES if goal == Goal.MINUTES else rounds
        if goal == Goal.KNOWN:
            given["amount"] = 1
            if spec.slug != asking_game().slug or ON_PATH in given["cards"] or is_own:
                reason = _("Only a card set in %(game)s can last until they know it.")
                self.add_error(None, reason % {"game": asking_game().name})
        elif given["amount"] > MOST[goal]:
            reason = _("A task can be at most %(count)d of those.")
            self.add_error(None, reason % {"count": MOST[goal]})

    def _clean_when(self, given: dict[str, Any]) -> None:
        when = given["when"]
        first = self.task.starts_on if self.task.pk and when == self.task.when else self.first_day
        last = giving.end_of_school_week(first)
        if when == When.DAYS:
            possible = (day for _value, day, is_past in self.weekday_choices if not is_past)
            days = [day for day in possible if day.weekday() in given["weekdays"]]
            if not days:
                self.add_error(None, _("Tick at least one day that is not over."))
                return
            first, last = days[0], days[-1]
            given["weekdays"] = [day.weekday() for day in days]
        else:
            given["weekdays"] = []
        if when == When.HOME:
            last = given["due"]
            earliest = min(max(first, timezone.localdate()), self.task.ends_on or date.max)
            if not (last and earliest <= last <= first + LONGEST_HOMEWORK):
                reason = _("Homework needs a date within %(days)d days from when it begins.")
                self.add_error(None, reason % {"days": LONGEST_HOMEWORK.days})
        given["starts_on"], given["ends_on"] = first, last

    @transaction.atomic
    def save(self) -> Task:
        """Store the task, or raise `InvalidRequestError` if its pupils cannot play it."""
        task, given = self.task, self.cleaned_data
        stored = ["group", "goal", "amount", "when"]
        if task.pk is None or {"when", "weekdays", "due"} & {*self.changed_data}:
            stored += ["weekdays", "starts_on", "ends_on"]
        for name in stored:
            setattr(task, name, given[name])
        task.is_binding = True
        task.is_for_everyone = given["who"] == EVERYONE
        if task.pk is None:
            return giving.add(task, given["pupils"], *self.game())
        giving.set_game(task, given["pupils"][0], *self.game())
        return editing.save_changes(task, given["pupils"])
