import logging
import re

# What follows one of these in an address lets somebody in.
SECRET_PREFIXES = ("setup", "password", "class", "pupil")
_SECRET = re.compile(rf"(?<![\w/])/({'|'.join(SECRET_PREFIXES)})/[^\s'\"]+")


class WithoutSecrets(logging.Formatter):
    """Django names the address of every request that fails, and a sign-in link is an address."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub(r"/\1/…", super().format(record))
