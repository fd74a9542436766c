from math import ceil
from typing import Any

from django import forms
from django.contrib.auth.forms import (
    AuthenticationForm,
    PasswordChangeForm,
    SetPasswordForm,
    UserCreationForm,
)
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players.models import SchoolClass, User
from players.signin import device, guesses


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Class code"),
        widget=forms.TextInput(
            {"autocapitalize": "characters", "autocomplete": "off", "spellcheck": "false"}
        ),
    )

    def clean_code(self) -> SchoolClass:
        if school_class := device.class_with_code(self.cleaned_data["code"]):
            return school_class
        raise forms.ValidationError(_("No class has this code. Look at the poster, and try again."))


def spend_guess(username: str) -> None:
    if not guesses.spend(username, guesses.LONGEST_WAIT_FOR_PASSWORD):
        wait = (guesses.locked_until(username) or timezone.now()) - timezone.now()
        reason = _("Too many wrong passwords. Wait %(minutes)d min, or ask an admin to unlock.")
        raise forms.ValidationError(reason, params={"minutes": ceil(wait.total_seconds() / 60)})


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("The username or the password is wrong. Try again."),
    }

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            spend_guess(self.cleaned_data["username"])
            super().clean()
            guesses.unlock(self.get_user())
        return self.cleaned_data


class PlainWording(forms.BaseForm):
    """One line in place of Django's list of rules for a password."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        password, again = (field for name, field in self.fields.items() if name[-1] in "12")
        password.help_text = _("At least 10 characters, and not a common password.")
        again.label, again.help_text = _("Password again"), ""


class NewAccountForm(PlainWording, UserCreationForm):  # type: ignore[type-arg]
    class Meta(UserCreationForm.Meta):
        model = User
        fields = ["given_name", "username"]  # type: ignore[assignment]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["username"].widget.attrs["autofocus"]


class NewPasswordForm(PlainWording, SetPasswordForm):  # type: ignore[type-arg]
    pass


class ChangePasswordForm(PlainWording, PasswordChangeForm):
    def clean_old_password(self) -> str:
        """Children get hold of a teacher's open laptop, so guessing is limited here too."""
        spend_guess(self.user.username)
        password = super().clean_old_password()
        guesses.unlock(self.user)
        return password
