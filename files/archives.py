import io
import zipfile

from files.errors import FileError

MB = 2**20
MOST_ENTRIES = 5000


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def open_zip(data: bytes, most_unpacked_mb: int) -> zipfile.ZipFile:
    """Python unpacks no more than an entry declares, so the declared sizes bound the work."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise FileError("damaged") from None
    entries = archive.infolist()
    if len(entries) > MOST_ENTRIES:
        raise FileError("too_many_entries", {"limit": MOST_ENTRIES})
    if sum(entry.file_size for entry in entries) > most_unpacked_mb * MB:
        raise FileError("unpacks_too_large", {"limit": most_unpacked_mb})
    if any(entry.flag_bits & 1 for entry in entries):
        raise FileError("locked")
    return archive
