import io
import struct
import zlib
from pathlib import Path

import pytest
from PIL import Image

from files import media
from tests.media import picture, sound


def prepared(data, **options):
    return next(media.prepare([data], **options))


def opened(answer):
    return Image.open(io.BytesIO(answer.data))


def photo_taken_sideways():
    image, exif = Image.new("RGB", (2000, 1000), "blue"), Image.Exif()
    image.paste("red", (0, 0, 1000, 1000))
    exif[0x0112], exif[0x013B] = 6, "Kari Nordmann"
    exif.get_ifd(0x8825)[2] = (59.0, 54.0, 0.0)
    image.save(file := io.BytesIO(), "JPEG", exif=exif, comment="Kari Nordmann")
    return file.getvalue() + b"<script>Kari</script>"


@pytest.mark.parametrize("keep_clean", [False, True])
def test_a_photo_is_turned_upright_scaled_and_stripped(keep_clean):
    answer = prepared(photo_taken_sideways(), keep_clean=keep_clean)
    image = opened(answer)
    assert (image.format, image.size, dict(image.getexif())) == ("JPEG", (360, 720), {})
    assert image.getpixel((180, 100))[0] > 200 > image.getpixel((180, 600))[0]
    assert b"Kari" not in answer.data


def test_a_small_photo_is_not_spared_for_being_small():
    for data in (picture(form="JPEG", comment="Kari"), picture(form="JPEG") + b"Kari\xff\xd9"):
        assert b"Kari" not in prepared(data, keep_clean=True).data


def test_heic_is_read():
    """The file is a red square beside a blue one, with a note to turn it a quarter."""
    image = opened(prepared(Path(__file__).with_name("sideways.heic").read_bytes()))
    assert image.size == (64, 128)
    assert image.getpixel((32, 20))[0] > 200 > image.getpixel((32, 100))[0]


def test_other_formats_and_transparency():
    forms = ["PNG", "GIF", "WEBP", "BMP", "AVIF"]
    Image.new("RGBA", (60, 40)).save(clear := io.BytesIO(), "PNG")
    answers = [*media.prepare([*(picture(form=form) for form in forms), clear.getvalue()])]
    assert {(opened(each).format, opened(each).size) for each in answers} == {("JPEG", (60, 40))}
    assert opened(answers[-1]).getpixel((0, 0)) == (255, 255, 255)


def claiming(width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + picture()[24:29]
    return picture()[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture()[33:]


def test_what_is_refused_leaves_the_others_alone():
    files = {
        b"<svg xmlns='http://www.w3.org/2000/svg'/>": "not_media",
        b"<html><script>x()</script>": "not_media",
        b"": "not_media",
        picture(size=(600, 600), form="JPEG")[:900]: "damaged",
        claiming(50_000, 50_000): "too_many_pixels",
        sound() + bytes(10 * 2**20): "too_large",
        sound(): "wav",
    }
    answers = media.prepare(files)
    assert [getattr(each, "reason", None) or each.ending for each in answers] == [*files.values()]
