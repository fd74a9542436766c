"""What a column holds, going by its heading in Bokmål, Nynorsk or English."""

import re

_PUPILS = "(?:elev(?:en)?s?|barn(?:et)?s?|students?|pupils?|childs?)"
_OF_PUPIL = f"(?:(?:på|til|of)?{_PUPILS})?"
_GIVEN = "f[oø]re?na[vm]n|f[oø]re?(?:na[vm]n)?(?:og)?mellomna[vm]n|(?:first|given|fore)names?"
_FAMILY = "(?:etter|slekts|familie)na[vm]n|(?:last|family|sur)name"
_FULL = f"(?:fullt|fulle|hele|heile|full|display|visnings)?(?:na[vm]n|name)|{_PUPILS}|elev[ea]r"
_MEANINGS = {
    "given": f"{_PUPILS}?(?:{_GIVEN}){_OF_PUPIL}",
    "family": f"{_PUPILS}?(?:{_FAMILY}){_OF_PUPIL}",
    "full": f"{_PUPILS}?(?:{_FULL}|(?:{_GIVEN}|for|føre)(?:og|and)?(?:{_FAMILY})){_OF_PUPIL}",
    "family_first": f"(?:na[vm]n|name)?(?:{_FAMILY})(?:og|and)?(?:{_GIVEN})",
    "class": "(?:klasse|class|basisgruppe|gruppe|group|avdeling)(?:na[vm]n|name|kode)?",
    "school": (
        "(?:na[vm]n(?:på)?)?(?:sk[ou]le|school|barnehage|kindergarten|sk[ou]lebarnehage|enhets?|eining"
        "|virksomhets?|verksemd|institusjons?)(?:na[vm]n|name)?"
    ),
    "level": "(?:klasse|års)?trinn|årssteg|grade",
    "role": "rolle|role|(?:bruker|brukar|user)?type|stilling|affiliation",
    "forbidden": (
        ".*(?:født|fødd|fødsel|birth|kjønn|gender|adress|address|gate|post|mail|telefon|phone|mobil"
        "|foreld|foresat|føreset|parent|guardian|mother|father|kontakt|contact|pårørende|passord"
        "|password|personn|nummer|number|dato|date).*"
        r"|(?:na[vm]n)?(?:mor|far)s?(?:\w*na[vm]n)?\d*|sex|fnr|pnr|dob|nin|ssn|tlf|pin"
    ),
}
NAMES = {"given", "family", "full", "family_first"}


def meaning(heading: str) -> str:
    """Return a key of `_MEANINGS`, or "" for a column that is none of our business."""
    word = re.sub(r"[\W_]", "", heading[:100].casefold())
    return next((key for key, pattern in _MEANINGS.items() if re.fullmatch(pattern, word)), "")
