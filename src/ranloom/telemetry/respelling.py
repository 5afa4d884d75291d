"""Rewrites the dates of other tools and languages as `day month year hour:minute zone`."""

import polars as pl

# How a month's name begins in other European languages, where it differs from English.
_MONTHS = {
    "jan": "ene|gen",
    "feb": "fev",
    "mar": "mrz|mrt|maa",
    "apr": "avr|abr",
    "may": "mai|mag|mei|maj",
    "jun": "juin|giu",
    "jul": "juil|lug",
    "aug": "aou|ago",
    "sep": "set",
    "oct": "okt|ott|out",
    "dec": "dez|dic",
}
_DAY = r"[^-/., ]+[-/. ]+[^-/., ]+[-/., ]+\d+"
_CLOCK = r"\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?"

_ISO = r"^(\d{4}-\d\d-\d\d)[t_ ]"

# Patterns and their replacements, in the order in which they apply.
_TRIMMINGS = (
    (r"\p{Mn}| uhr$|^['\[]+|'$", ""),  # accents, and marks around the whole
    (r" ?(?:\([\pL ]{6,}\)|\[[^\]]+\]|\])$", ""),  # a zone's name after its offset
    (r"(\d) [\pL. ]+ (?:time|zeit)$|([-+]\d{4}) \pL+$", "$1$2"),  # the same in Windows, or Go
    (r"\(([^()]+)\)$", "$1"),
    (r"\b([ap])\. ?m\.?", "${1}m"),
    (r"(\d)(?:st|nd|rd|th|er)\b", "$1"),
    (r" (?:@|at|um|a|a las|de|of) ", " "),
    (r"^\pL[-\pL]+\.?,? (\d\d?[-/. ]+(?:\d\d?|\pL+)[-/., ]+\d{4})", "$1"),  # a weekday
)
_DATES = (
    (r"^((?:19|20)\d\d)(\d\d)(\d\d)[-t_. ]?", "$1-$2-$3 "),
    (r"^(\d{4})_(\d\d)_(\d\d)", "$1-$2-$3"),
    (r"^(\d{4})年 ?(\d\d?)月 ?(\d\d?)日 ?", "$1-$2-$3 "),
    (r"^(\d\d?)(\pL{3})(\d\d)", "$1 $2 $3"),
    *((rf"\b(?:{others})\pL*", month) for month, others in _MONTHS.items()),
    (rf"^(\pL+ +\pL+ +\d\d?) +({_CLOCK}.*) (\d{{4}})$", "$1 $3 $2"),  # C's ctime, and `date`
    (rf"^({_CLOCK}),? +({_DAY})$", "$2 $1"),
)
_CLOCKS = (
    (rf"{_ISO}(\d\d)(\d\d)(\d\d)(\d{{3}})?(\D|$)", "$1 $2:$3:$4.${5}0$6"),
    (rf"{_ISO}(\d\d)(\d\d)(\D|$)", "$1 $2:$3$4"),
    (rf"{_ISO}(\d\d)_(\d\d)_(\d\d)", "$1 $2:$3:$4"),
    (rf"{_ISO}(\d\d)_(\d\d)", "$1 $2:$3"),
    (r"(:\d\d:\d\d):(\d{3})\b", "$1.$2"),
    (rf"^({_DAY})(?:\.? - |\. |[-:])(\d\d?[-:]\d\d)", "$1 $2"),
    (r"(\d) ?h ?(\d\d)\b", "$1:$2"),
    (rf"^({_DAY}[t, ]+\d\d?)(?: ?h)?( ?[ap]m|z)?$", "$1:00$2"),
    (rf"^({_DAY}[t, ]+{_CLOCK}|{_CLOCK})(?: - | to | ?[\u2013~]).*\d:\d\d.*", "$1"),  # a period
    (r"[. ]+$", ""),
)


def respelled(text: pl.Series) -> pl.Series:
    """Return dates and times of day in lower case and a usual spelling. A period is its start."""
    plain = pl.first().str.normalize("NFKD").str.to_lowercase()
    for pattern, replacement in (*_TRIMMINGS, *_DATES, *_CLOCKS):
        plain = plain.str.replace_all(pattern, replacement)
    return text.to_frame().select(plain).to_series()
