"""A teacher's forms for a class."""

from typing import Any

from django import forms
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from cards.collection import Collection
from common.changes_only import ChangesOnlyModelForm
from players import grades
from players.fields import NameField, SchoolField
from players.models import SchoolClass, User, by_name, this_school_year, year_label
from players.schools.models import Post, School


class NewClassForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = SchoolClass
        fields = ["name", "grade", "language"]
        field_classes = {"name": NameField}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        unset = _("Not set") if self.instance.pk else _("As the name says")
        self.fields["grade"].widget.choices = [("", unset), *grades.Grade.choices]

    def offer_schools(self, schools: list[School]) -> None:
        """Ask which school the class belongs to, if there is more than one to choose among."""
        if len(schools) > 1:
            now = self.instance.school_id
            self.fields["school"] = SchoolField(schools, initial=now, required=now is None)
            if self.instance.pk:
                self.fields["school"].help_text = _(
                    "Card sets stay at the old school, unless they are shared with all."
                )
        elif self.instance.school_id is None:
            self.instance.school = schools[0]

    def save(self, commit: bool = True) -> SchoolClass:
        if self.instance.school_id is None and "school" in self.cleaned_data:
            self.instance.school = self.cleaned_data["school"]
        if self.instance.pk is None and self.instance.school_id:
            self.instance.school_year = self.instance.school.classes.usual_year()
        if self.instance.pk is None:
            self._settle_grade(self.instance)
        return super().save(commit)  # type: ignore[no-any-return]

    @staticmethod
    def _settle_grade(new: SchoolClass) -> None:
        if new.grade is None:
            new.grade = grades.guess(new.name, new.school_year)
        for name, value in grades.defaults_for(new.grade).items():
            setattr(new, name, value)


class ClassForm(ChangesOnlyModelForm, NewClassForm):
    class Meta(NewClassForm.Meta):
        fields = [
            *NewClassForm.Meta.fields,
            "shows_leaderboards",
            "shows_clock",
            "slow_turn_back",
            "allows_pictures",
            "allows_cards",
            "animal_is_enough",
            "teachers",
        ]
        widgets = {"teachers": forms.CheckboxSelectMultiple}
        error_messages = {"teachers": {"required": _("A class needs at least one teacher.")}}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offer_people(self.fields["teachers"], possible_teachers(self.instance))
        self.fields["teachers"].required = bool(self.initial.get("teachers"))

    @transaction.atomic
    def save(self, commit: bool = True) -> SchoolClass:
        """Store the changes. A new grade brings its defaults for what has never been changed."""
        school_class: SchoolClass = super().save(commit)
        if changed := grades.defaults_for(None).keys() & {*self.changed_data}:
            school_class.own_settings = sorted({*school_class.own_settings, *changed})
            school_class.save(update_fields=["own_settings"])
        if "grade" in self.changed_data:
            grade, school_class.grade = school_class.grade, self.initial["grade"]
            if school_class.grade is None:
                _keep_ticked_cards(school_class)
            school_class.set_grade(grade)
        return school_class


def _keep_ticked_cards(school_class: SchoolClass) -> None:
    """Let the cards that were chosen for a class without a grade stay when it gets one."""
    kinds: list[Any] = Collection.kinds()
    ticked = {cards.key for kind in kinds for cards in kind.objects.filter(classes=school_class)}
    school_class.own_cards = sorted({*school_class.own_cards, *ticked})
    school_class.save(update_fields=["own_cards"])


def possible_teachers(school_class: SchoolClass) -> QuerySet[User]:
    """Return the staff of the class's school, and whoever teaches the class already."""
    may_teach = Q(pk__in=Post.objects.filter(school=school_class.school_id).values("member"))
    if school_class.pk:
        may_teach |= Q(pk__in=school_class.teachers.values("pk"))
    return User.objects.staff().filter(may_teach)


def offer_people(field: Any, people: QuerySet[User]) -> None:
    field.queryset = people
    field.widget.choices = [(each.pk, each.full_name) for each in by_name(people)]


def name_after(years: int, name: str) -> str:
    """Return a class's name some years on: 1A becomes 2A."""
    return grades.NUMBER.sub(lambda grade: str(int(grade[0]) + years), name, count=1)


class MoveUpForm(forms.ModelForm):  # type: ignore[type-arg]
    """The form that moves a class up a school year.

    The year is in the form, so that sending it twice moves the class once.
    """

    # The class as it was when the suggestion was made.
    was = forms.CharField(widget=forms.HiddenInput, required=False, strip=False)

    class Meta:
        model = SchoolClass
        fields = ["name", "school_year"]
        field_classes = {"name": NameField}
        labels = {"name": _("Name in the new school year"), "school_year": _("School year")}
        widgets = {"school_year": forms.Select}

    def __init__(self, data: Any, instance: SchoolClass) -> None:
        now = this_school_year()
        years = max(1, now - instance.school_year)
        name = name_after(years, instance.name)
        suggested = instance.school_year + years
        initial = {"name": name, "school_year": suggested, "was": instance.stamp}
        super().__init__(data, instance=instance, initial=initial)
        offered = sorted({suggested, now - 1, now, now + 1})
        self.fields["school_year"].widget.choices = [(year, year_label(year)) for year in offered]

    @property
    def is_out_of_date(self) -> bool:
        """Return whether the class has been renamed or moved since the form was opened."""
        return self.data.get("was") not in (None, self.initial["was"])

    def save(self, commit: bool = True) -> SchoolClass:
        school_class = SchoolClass.objects.get(pk=self.instance.pk)
        school_class.move_up(self.cleaned_data["name"], self.cleaned_data["school_year"])
        return school_class


class LessonForm(forms.Form):
    minutes = forms.IntegerField(min_value=1, max_value=240)
