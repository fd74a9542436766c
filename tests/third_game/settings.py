"""The usual settings, with the one line in the registry that a new game needs."""

from games import registry

registry.FOLDERS.append("tests.third_game.count")

from tests.settings import *  # noqa: E402, F403
