"""Lists the lines of templates and styles that are too long. Their formatters break only some."""

import re
import sys
from pathlib import Path

LONGEST = 120
PATH_DATA = re.compile(r' d="[^"]*"')

if __name__ == "__main__":
    files = [file for each in map(Path, sys.argv[1:]) for file in [*each.rglob("*.html")] or [each]]
    too_long = [
        f"{file}:{number}: longer than {LONGEST} characters"
        for file in files
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1)
        if len(PATH_DATA.sub("", line)) > LONGEST
    ]
    sys.exit("\n".join(too_long) or None)
