"""Card sets: their faces, the editor, importing and printing."""

import config  # noqa: F401 (it makes the names of earlier releases importable)
