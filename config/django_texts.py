"""Texts that Django's own Norwegian catalogues lack. Listing them here puts them in ours."""

from django.utils.translation import ngettext_lazy

TEXTS = [
    ngettext_lazy(
        "This password is too short. It must contain at least %d character.",
        "This password is too short. It must contain at least %d characters.",
    ),
]
