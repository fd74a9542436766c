"""Turns a sound into one that Safari and Chromium both play, with nothing in it but sound."""

import io
import os
import re

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # A thread for each core would use up the child's memory.

import numpy as np
import soundfile
from numpy.typing import NDArray

from files import mp4
from files.errors import FileError

MOST_MINUTES = 5
RATE = 44_100
_TAG = re.compile(rb"\AID3|TAG.{125}\Z|APETAGEX", re.DOTALL)

Samples = NDArray[np.float32]


def for_card(data: bytes) -> tuple[bytes, str]:
    """Return a sound and its ending. AAC cannot be decoded here, but plays everywhere as it is."""
    if data[4:8] == b"ftyp":
        return mp4.without_metadata(data), "m4a"
    return encoded(decoded(data)), "mp3"


def has_tags(mp3: bytes) -> bool:
    return bool(_TAG.search(mp3))


def decoded(data: bytes) -> Samples:
    """Return a sound as one channel at `RATE`."""
    try:
        with soundfile.SoundFile(io.BytesIO(data)) as file:
            rate, blocks = file.samplerate, []
            # In blocks, since the length that a file states cannot be trusted.
            while len(block := file.read(rate, dtype="float32", always_2d=True)):
                blocks.append(block.mean(axis=1))
                if len(blocks) > MOST_MINUTES * 60:
                    raise FileError("too_long", {"limit": MOST_MINUTES})
    except soundfile.SoundFileError:
        raise FileError("unplayable") from None
    if not blocks:
        raise FileError("damaged")
    return _resampled(np.nan_to_num(np.concatenate(blocks)), rate)


def encoded(samples: Samples) -> bytes:
    soundfile.write(file := io.BytesIO(), samples.clip(-1, 1), RATE, format="MP3")
    return file.getvalue()


def _resampled(samples: Samples, rate: int) -> Samples:
    if rate == RATE:
        return samples
    count = max(1, round(len(samples) * RATE / rate))
    seconds = -(-len(samples) // rate)  # The transform is quick for whole seconds.
    spectrum = np.fft.rfft(samples, seconds * rate)
    return (np.fft.irfft(spectrum, seconds * RATE)[:count] * (RATE / rate)).astype(np.float32)
