"""A class's code: short enough to type, and with 25⁸ values, too many to try."""

import re

from django.utils.crypto import get_random_string

# No vowels, so that it spells nothing, and none of the characters that are easily confused.
ALPHABET = "BCDFGHJKMNPRSTVXZ23456789"


def new_code() -> str:
    return as_printed(get_random_string(8, ALPHABET))


def new_pass_code() -> str:
    """Return a longer code, since it alone opens a class's lesson."""
    return as_printed(get_random_string(12, ALPHABET))


def as_printed(typed: str) -> str:
    return "-".join(re.findall(r".{1,4}", re.sub(r"[^A-Z0-9]", "", typed.upper())))
