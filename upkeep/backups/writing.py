"""Writes a backup's zip. It knows nothing of Django, so that a child process starts at once."""

import errno
import os
import shutil
import sqlite3
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from files.archives import MB
from files.data_folder import DATABASE_FILE

PART_BYTES = 4 * MB
COMPRESSION_LEVEL = 4  # The usual 6 takes nearly twice as long, to save a tenth.


@dataclass(frozen=True)
class Backup:
    copy_database_to: Callable[[Path], None]
    texts: Mapping[str, str]  # By their names in the zip.
    passphrase: str
    spare_bytes: int

    def write(self, draft: Path) -> None:
        """Write the zip. The database's copy is put beside it."""
        database = draft.with_name(DATABASE_FILE)
        self.copy_database_to(database)
        draft.touch(0o600)
        with draft.open("wb") as file:
            self._pack(database, file)
            file.flush()
            os.fsync(file.fileno())

    def _pack(self, database: Path, file: IO[bytes]) -> None:
        import pyzipper  # noqa: PLC0415 (it would take 5 MB in every worker)

        encryption = pyzipper.WZ_AES if self.passphrase else None
        with pyzipper.AESZipFile(
            file, "w", pyzipper.ZIP_DEFLATED, compresslevel=COMPRESSION_LEVEL, encryption=encryption
        ) as archive:
            archive.setpassword(as_key(self.passphrase))
            for name, text in self.texts.items():
                archive.writestr(name, text)
            with (
                database.open("rb") as source,
                archive.open(DATABASE_FILE, "w", force_zip64=True) as to,
            ):
                while part := source.read(PART_BYTES):  # Nobody knows beforehand how well it packs.
                    require_room(database.parent, len(part) + self.spare_bytes)
                    to.write(part)


def copy_sqlite(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def require_room(folder: Path, needed_bytes: int) -> None:
    if (missing := needed_bytes - shutil.disk_usage(folder).free) > 0:
        reason = f"There is too little free disk, by at least {missing // MB + 1} MB"
        raise OSError(errno.ENOSPC, reason)


def as_key(passphrase: str) -> bytes:
    return unicodedata.normalize("NFC", passphrase.strip()).encode()
