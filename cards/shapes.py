"""The drawn shapes. Each has a colour and an outline of its own, in a 100 × 100 box."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Shape(NamedTuple):
    name: "StrOrPromise"
    colour: str
    path: str


SHAPES = {
    "circle": Shape(_("circle"), "#e5392d", "M50 14a36 36 0 1 0 0 72a36 36 0 1 0 0-72z"),
    "square": Shape(_("square"), "#2563d9", "M18 18h64v64H18z"),
    "triangle": Shape(_("triangle"), "#2fa84a", "M50 14l40 68H10z"),
    "rectangle": Shape(_("rectangle"), "#9a5b2b", "M8 31h84v38H8z"),
    "oval": Shape(_("oval"), "#c7a4f5", "M50 9a24 41 0 1 0 0 82a24 41 0 1 0 0-82z"),
    "rhombus": Shape(_("rhombus"), "#11b5ad", "M50 8l29 42l-29 42l-29-42z"),
    "pentagon": Shape(_("pentagon"), "#7b34c4", "M50 13l39 28l-15 45H26L11 41z"),
    "hexagon": Shape(_("hexagon"), "#f78a16", "M30 15h40l20 35l-20 35H30L10 50z"),
    "star": Shape(
        _("star"),
        "#ffd21f",
        "M50 10l12 27l29 3l-22 19l6 29l-25-15l-25 15l6-29L9 40l29-3z",
    ),
    "heart": Shape(
        _("heart"),
        "#ff7fb2",
        "M50 86C20 64 11 50 11 37c0-23 31-29 39-6c8-23 39-17 39 6c0 13-9 27-39 49z",
    ),
    "cross": Shape(_("cross"), "#b5dc2c", "M37 12h26v25h25v26H63v25H37V63H12V37h25z"),
    "crescent": Shape(
        _("crescent"),
        "#27357f",
        "M74 17a39 39 0 1 0 0 66a33.5 33.5 0 0 1 0-66z",
    ),
    "ring": Shape(
        _("ring"),
        "#cf1f93",
        "M50 12a38 38 0 1 0 0 76a38 38 0 1 0 0-76zm0 20a18 18 0 1 1 0 36a18 18 0 1 1 0-36z",
    ),
    "semicircle": Shape(_("semicircle"), "#8ee8bd", "M9 70a41 41 0 0 1 82 0z"),
    "arrow": Shape(_("arrow"), "#16613a", "M10 37h40V17l40 33l-40 33V63H10z"),
    "trapezium": Shape(_("trapezium"), "#9aa3ad", "M30 27h40l22 46H8z"),
    "drop": Shape(
        _("drop"),
        "#6cc8ff",
        "M50 9C62 28 78 44 78 62a28 28 0 0 1-56 0C22 44 38 28 50 9z",
    ),
    "hourglass": Shape(_("hourglass"), "#851c34", "M22 13h56L55 50l23 37H22l23-37z"),
}
# Drawings for which there is no emoji. They are no part of the set of shapes.
DRAWINGS = {
    "xylophone": Shape(
        _("xylophone"),
        "#f78a16",
        "M7 12h13v62H7zM25 17h13v52H25zM43 22h13v42H43zM61 27h13v32H61zM79 32h13v22H79z"
        "M40 92l36-14m7-9a7 7 0 1 0 0 14a7 7 0 1 0 0-14z",
    ),
}
ALL_SHAPES = SHAPES | DRAWINGS
