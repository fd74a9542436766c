from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from players.changes_only import ChangesOnlyModelForm
from players.forms import NameField
from players.models import STAFF_ROLES, User


class InvitationForm(forms.ModelForm):  # type: ignore[type-arg]
    given_name = NameField(label=_("Given name"))
    family_name = NameField(label=_("Family name (optional)"), required=False)
    role = forms.ChoiceField(
        label=_("Role"), choices=[(role.value, role.label) for role in STAFF_ROLES]
    )

    class Meta:
        model = User
        fields = ["given_name", "family_name", "role"]


class MemberForm(ChangesOnlyModelForm, InvitationForm):
    class Meta(InvitationForm.Meta):
        fields = [*InvitationForm.Meta.fields, "is_active", "may_edit_cards"]

    def __init__(self, data: Any, instance: User, is_oneself: bool) -> None:
        super().__init__(data, instance=instance)
        self.fields["given_name"].required = instance.is_invited
        # Admins cannot demote or disable themselves, so one is always left.
        self.fields["role"].disabled = self.fields["is_active"].disabled = is_oneself
        if instance.is_from_feide:
            self.fields["role"].disabled = True
        if instance.is_admin:
            del self.fields["may_edit_cards"]

    @property
    def changes_of_access(self) -> list[str]:
        """Put the changes of access into words, for the audit log."""
        given = self.cleaned_data
        ticks = [name for name in ("is_active", "may_edit_cards") if name in self.changed_data]
        role = [self.instance.get_role_display()] if "role" in self.changed_data else []
        return [*role, *(f"{'+' if given[x] else '−'} {self.fields[x].label}" for x in ticks)]
