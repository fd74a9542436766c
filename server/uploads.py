"""Where Django keeps uploaded files while it answers."""

from typing import Any

from django.core.files.uploadhandler import MemoryFileUploadHandler

FOR_CARDS = "/admin/sets/"
MOST_CARDS_IN_MEMORY = 2**20


class InMemory(MemoryFileUploadHandler):
    """Leave photos and sounds to temporary files, since they are read a few at a time."""

    def handle_raw_input(self, input_data: Any, meta: Any, size: int, *rest: Any) -> None:
        super().handle_raw_input(input_data, meta, size, *rest)
        if meta["PATH_INFO"].startswith(FOR_CARDS) and size > MOST_CARDS_IN_MEMORY:
            self.activated = False
