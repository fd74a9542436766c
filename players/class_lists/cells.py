"""What one cell of a class list says: a name, a class, a role, or something to be dropped."""

import re

from players.names import Name

# Identity numbers, dates, telephone numbers and e-mail addresses.
PRIVATE = re.compile(r"\+?\d(?:[ ./:-]?\d){4,}|\b\d{1,2}[./-]\d{1,2}[./-]\d{2}\b|(?<!\S)\S+@\S+")
CLASS_NAME = re.compile(r"\d{1,2}\.? ?[a-zæøå]", re.IGNORECASE)
_NUMBERING = re.compile(r"^(?:\(?\d{1,4}(?:[.):] ?| - | |$)|[-–*•·] |[•·])")
_REMARK = re.compile(r" \(.*?(?:\)|$)|\($")
# Whole words only: Calista and Niklassen are names.
_CAPTION = re.compile(
    r"^[#`]|:|^\W*$|^\d+\W*$|\b((klasse|elev|na[vm]ne|gruppe|delta\w+)?list[ae]|class( ?list)?"
    r"|^klassen|(?-i:klassen)|klasse|(klasse|års)?trinn|\w*sk[ou]len?|school|\w*barnehagen?|avdeling|antall|totalt?"
    r"|(sum|side|page) \d+|skrevet|utskrift|elev[ea]r|pupils|students|\w*rapport|report"
    r"|gutter|gutar|jenter|boys|girls|(gruppe|group) \w{1,2}|\w*lær[ea]r|teacher|assistent"
    r"|(for|føre|etter)?na[vm]n|født|fødd|kjønn|adresse"
    r"|e[xk]s?port(ert|ed)?|generert|generated|printed|20\d\d)\b",
    re.IGNORECASE,
)
_ADULT = re.compile(
    r"lær[ea]r|teacher|faculty|staff|employee|ansatt|tilsett|assist[ea]nt|pedagog|rektor|admin"
    r"|leder|leiar|arbeid[ea]r|vikar|foresatt|føresett|forelder|parent|guardian|coach|voksen|vaksen",
    re.IGNORECASE,
)
_PARTICLES = {"af", "al", "av", "bin", "da", "de", "del", "den", "der", "di", "el", "van", "von"}


def name_text(cell: str) -> str:
    """Return the name in a cell, without a number before it or a date or remark after it."""
    parts = (_NUMBERING.sub("", part.strip()) for part in PRIVATE.split(cell[:200]))
    texts = (_REMARK.sub("", part).strip(" ,;") for part in parts)
    return next(filter(None, texts), "")


def is_numbered(cell: str) -> bool:
    return bool(_NUMBERING.match(cell))


def is_caption(text: str) -> bool:
    """Return whether this is a title, a total or a class's name rather than a child's."""
    return bool(_CAPTION.search(text) or CLASS_NAME.fullmatch(text))


def is_adult(role: str) -> bool:
    return bool(_ADULT.search(role))


def class_key(name: str) -> str:
    """Return a key that is the same for "2A", "2. a" and "Klasse 2A"."""
    return re.sub(r"klasse|class|[\W_]", "", name.casefold())


def school_key(name: str) -> str:
    """Return a key that is the same for "Ås skole", "ÅS SKULE" and "Ås"."""
    return re.sub(r"\b(sk[ou]le|school)\b|[\W_]", "", name.casefold())


def group_key(name: str) -> str:
    """Return a key for a class's name, which may come after its school's."""
    return class_key(school_key(name))


def split_name(text: str, family_name_is: str) -> Name:
    """Divide a whole name into its given name and family name.

    `family_name_is` says where it stands when there is no comma: "last", "first" or "absent".
    """
    family, comma, given = text.partition(",")
    if comma:
        return Name(given.strip(" ,"), family.strip())
    words = text.split()
    if family_name_is == "absent" or len(words) < 2:
        return Name(text)
    if family_name_is == "first":
        return Name(" ".join(words[1:]), words[0])
    start = len(words) - 1
    while start > 1 and words[start - 1].casefold() in _PARTICLES:
        start -= 1
    return Name(" ".join(words[:start]), " ".join(words[start:]))
