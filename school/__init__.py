"""What a teacher does, in a folder each."""

import config  # noqa: F401 (it makes the names of earlier releases importable)
