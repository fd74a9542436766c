"""Pictures, sounds and packages, made on the spot."""

import colorsys
import io
import json
import math
import struct
import wave
from pathlib import Path

import numpy
import soundfile
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from cards import uploads
from cards.access import Audience
from cards.faces import Face
from cards.importing import reading
from cards.importing.findings import Findings
from cards.importing.word_lists import Choices
from cards.models import CardSet
from cards.pairs import Pair
from files.media import Media
from tests.workbooks import zipped


def picture(number=0, size=(60, 40), form="PNG", **options):
    colour = tuple(int(255 * part) for part in colorsys.hsv_to_rgb(number / 47 % 1, 0.8, 0.9))
    Image.new("RGB", size, colour).save(file := io.BytesIO(), form, **options)
    return file.getvalue()


def sound(pitch=440):
    with wave.open(file := io.BytesIO(), "wb") as recording:
        recording.setparams((1, 2, 8000, 0, "NONE", ""))
        samples = (int(9000 * math.sin(math.tau * pitch * n / 8000)) for n in range(800))
        recording.writeframes(struct.pack("<800h", *samples))
    return file.getvalue()


CONVERTED = ["WAV", "MP3", "FLAC", "AIFF", "OGG-VORBIS", "OGG-OPUS", "CAF-ALAC_16"]


def recording(kind, seconds=0.5, rate=48_000):
    """Returns a tone of 440 Hz that Kari has made. Those that we cannot encode are in `files/`."""
    if "." in kind:
        return (Path(__file__).with_name("files") / kind).read_bytes()
    form, _, subtype = kind.partition("-")
    tone = numpy.sin(numpy.arange(int(seconds * rate)) * math.tau * 440 / rate) / 3
    with soundfile.SoundFile(
        file := io.BytesIO(), "w", rate, 2, subtype or None, format=form
    ) as own:
        own.artist = "Kari"
        own.write(numpy.stack([tone, tone], axis=1))
    return file.getvalue()


def spoken(loudness=0.1, pitch=440):
    """Returns a third of a second of tone, with a second of faint noise on each side."""
    noise = numpy.random.default_rng(1).normal(0, 0.0003, 16_000)
    tone = loudness * numpy.sin(numpy.arange(5_333) * math.tau * pitch / 16_000)
    soundfile.write(
        file := io.BytesIO(), numpy.concatenate([noise, tone, noise]), 16_000, format="WAV"
    )
    return file.getvalue()


def upload(name, data):
    return SimpleUploadedFile(name, data)


def found_in(*files, text="", **choices):
    """Each file is a name and its bytes."""
    reading.read(found := Findings(), [upload(*file) for file in files], text, Choices(**choices))
    return found


def h5p(cards, files=(), **about):
    entries = {
        "h5p.json": json.dumps({"title": "Dyr", "mainLibrary": "H5P.MemoryGame", **about}),
        "content/content.json": json.dumps({"cards": cards}),
    }
    return zipped({**entries, **dict(files)})


def make_photo_set(pairs=6, audience=Audience.SCHOOL, **fields):
    photos = [Media(picture(number, form="JPEG"), "jpg") for number in range(pairs)]
    uploads.store(photos)
    card_set = CardSet(slug="bilder", names={"nb": "Bilder"}, audience=audience, **fields)
    card_set.set_pairs(
        Pair(Face("picture", photo.name, {"nb": f"bilde {number}"}))
        for number, photo in enumerate(photos)
    )
    card_set.save()
    return card_set
