"""The built-in card sets, and the demo school."""

import config  # noqa: F401 (it makes the names of earlier releases importable)
