"""The unit that a table or a band states for its rain: a length, and perhaps a period."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ..errors import UserError, listing
from ..raster.band import Band
from ..raster.layer import Layer
from ..tables.cells import NO_NUMBER, folded
from ..tables.dates import MONTHS
from ..tables.table import Table

HOUR, DAY = 3600, 86400
MONTH, YEAR = 30 * DAY, 365 * DAY  # nominal lengths
LENGTHS = {
    r"mm|millimet(?:er|re)s?|(?:kg|l|lit(?:er|re)s?)(?: ?/ ?m2| per m2|[ .]?m-2)": ("mm", 1.0),
    r"cm|centimet(?:er|re)s?": ("cm", 10.0),
    r"m|met(?:er|re)s?": ("m", 1000.0),
    r'in|ins|inch(?:es)?|"': ("inches", 25.4),
}
PERIODS = {
    r"s|sec(?:ond)?s?": 1,
    r"min(?:ute)?s?": 60,
    r"h|hrs?|hours?": HOUR,
    r"d|days?": DAY,
    r"mo|mon|months?": MONTH,
    r"a|y|yr|year|annum": YEAR,
    r"(?:time ?)?step|interval|dt|ts": 0,
}
SCALES = {r"0[.,]1|1/10|tenths?": 0.1, r"0[.,]01|1/100|hundredths?": 0.01}
UNSTATED = NO_NUMBER | {"unknown", "unspecified", "metric", "si"}
RAIN_WORD = r"rain(?:fall)?|precip(?:itation)?|prec|prcp|ppt|depth|value|intensity"

_LENGTH, _PERIOD = "|".join(LENGTHS), "|".join(PERIODS)
_DEPTH = re.compile(
    rf"(?:(?<![\d.,/])(?P<scale>{'|'.join(SCALES)})(?: of(?: an?)?)? ?|(?<![a-z]))(?P<length>{_LENGTH})(?![a-z])\.?"
)
_PER = re.compile(rf"(?:/|\bper\b) ?(?P<count>\d*)[ -]?(?P<period>{_PERIOD})\b")
_INVERSE = re.compile(rf"[ .]?(?P<count>)(?P<period>(?:{_PERIOD})(?=-1)|(?:h|hr|hour)\b)(?:-1)?")
_AFTER_RAIN = re.compile(rf"\b(?:{RAIN_WORD}|p|pp|rr|annual|total|{'|'.join(MONTHS)})(?: in)?[ ,]*$")
_NO_DEPTH = re.compile(r"\b(?:tips|counts|pulses|clicks|ticks|ft|feet|ml|μm)\b|%")
_REMARK = re.compile(r"total|sum|mean|average|annual|raw|step|interval|gauge|station|north|south|east|west|ed$")
_IN_TITLE = re.compile(rf"\bunits? ?[:=] ?(?P<unit>[^,;]+)|\b(?:{RAIN_WORD})(?: in | ?[(\[])(?P<maybe>[^,;)\]]+)")


class RainUnit(NamedTuple):
    length: str = "mm"
    millimetres: float = 1.0
    seconds: int = 0  # of the period that it is a rate over; 0 for a depth
    is_declared: bool = True  # False where mm is assumed

    @property
    def name(self) -> str:
        return f"{self.length} per {self.seconds / 60:g} minutes" if self.seconds else self.length


def column_unit(table: Table, columns: Sequence[int], column: int, rows: np.ndarray, advice: str) -> RainUnit:
    """For some rows of one of the rain `columns`: from its heading, a units row or column, or else the title."""
    heading, subject = table.names[column], f"{table.label}, column '{table.names[column]}'"
    stated = [table.units[column]] if table.units else []
    if (beside := table.find(("unit", "units", "uom", "rainunit", "rainunits"))) is not None:
        cells = table.columns[beside]
        # Differing names in it are those of loggers or map units.
        uniform = all(cell == cells[0] for cell in cells)
        own = dict.fromkeys(map(cells.__getitem__, rows.tolist()))
        stated += [cell for cell in own if uniform or _DEPTH.fullmatch(_plain(cell).partition("/")[0])]
    try:
        found = [_in_heading(heading, [table.names[each] for each in columns]), *map(_whole, stated)]
        return _agreed(found if any(found) else map(_in_title, table.titles))
    except ValueError as error:
        raise UserError(f"{subject} gives its unit as {error}. {advice}") from None


def check_whole_numbers(unit: RainUnit, values: np.ndarray, subject: str, advice: str) -> None:
    """0.1 mm is a unit where the values count tenths, but may be the gauge's resolution where they do not."""
    if unit.length.startswith("0.") and (values % 1 > 0).any():
        raise UserError(f"{subject} gives its unit as '{unit.length}', but its values have decimals. {advice}")


def band_unit(layer: Layer, band: Band, advice: str) -> RainUnit:
    tagged = [text for key, text in band.tags.items() if key.lower() in ("unit", "units")]
    try:
        return _agreed([_whole(band.unit or next(iter(tagged), "")) or _in_heading(band.name, ())])
    except ValueError as error:
        raise UserError(f"{layer.label} gives its unit as {error}. {advice}") from None


def _agreed(units: Iterable[RainUnit | None]) -> RainUnit:
    """A bare length agrees with a rate in that length."""
    found = sorted({unit for unit in units if unit}, key=lambda unit: (-unit.seconds, unit))
    if len({unit.length for unit in found}) > 1 or len({unit.seconds for unit in found} - {0}) > 1:
        raise ValueError(f"each of {listing(unit.name for unit in found)}")
    return found[0] if found else RainUnit(is_declared=False)


def _plain(text: object) -> str:
    plain = re.sub(r"\*\*|\^", "", folded(text).replace("\u2212", "-")).replace("_", " ")
    return re.sub(r"(?<=mm)p?(?=hr?\b)|(?<=\bin)p(?=h\b)", "/", plain)


def _whole(stated: object) -> RainUnit | None:
    """Text that can only be a unit."""
    text = _plain(stated).strip("()[] ")
    text = text[3:] if text.startswith("in ") and _DEPTH.match(text, 3) else text
    if text in UNSTATED:
        return None
    if not (depth := _DEPTH.match(text)):
        raise _unclear(stated)
    return _unit(depth, stated)


def _in_title(title: str) -> RainUnit | None:
    if not (found := _IN_TITLE.search(_plain(title))):
        return None
    return _in_heading(f"rain ({(found['unit'] or found['maybe']).strip()})", ()) or _whole(found["unit"])


def _in_heading(heading: str, siblings: Sequence[str]) -> RainUnit | None:
    """A heading may also be a gauge's name, so in, m and cm count only where a unit would stand."""
    text = re.sub(rf"({RAIN_WORD})(?=(?:mm|cm|in|inch|inches)\b)", r"\1 ", _plain(heading))
    depths = [depth for depth in _DEPTH.finditer(text) if _stands_as_unit(depth, heading)]
    if depths:
        return _agreed(_unit(depth, heading) for depth in depths)
    if re.search(RAIN_WORD, text):
        # Brackets may hold a name or a remark instead. Names have capitals or digits, or differ between the columns.
        bracket = re.search(r"[(\[]([^\dA-Z)\]]+)[)\]]$", heading)
        shared = bracket and siblings and all(other.endswith(bracket[0]) for other in siblings)
        if _NO_DEPTH.search(text) or (
            bracket and shared and not (_REMARK.search(bracket[1]) or bracket[1] in UNSTATED)
        ):
            raise _unclear(heading)
        if per := _PER.search(text):
            return RainUnit(seconds=_seconds(per))
    return None


def _stands_as_unit(depth: re.Match[str], heading: str) -> bool:
    before, after, length = depth.string[: depth.start()], depth.string[depth.end() :], depth["length"]
    if depth["scale"] or length not in ("in", "ins", "m", '"', "meter", "meters", "metre", "metres"):
        return length not in ("cm", "mm") or heading != length.upper()
    ends = not after or after[0] in ")]" or _PER.match(after.lstrip()) or _INVERSE.match(after)
    if before.endswith(("(", "[")):
        return bool(ends)
    if length == "in":
        return bool(
            re.search(r"_in(_(tot|total|sum|avg))?$", heading.lower()) or (ends and (before or heading == "in"))
        )
    return bool(ends and _AFTER_RAIN.search(before)) and not heading.endswith("M")


def _unit(depth: re.Match[str], stated: object) -> RainUnit:
    before, after = depth.string[: depth.start()], depth.string[depth.end() :]
    per = _INVERSE.match(after) or _PER.search(after) or _PER.search(before)
    rest = after.replace(per[0], "", 1) if per else after
    # Any other factor or divisor, as in 0.2 mm, mm*10 or mm/week.
    if re.match(r" ?(?:[/*×]|x ?\d|per\b|[a-z]*-\d)", rest) or re.search(r"(?:[(\[*×]|\d[.,/]|\b10-)\d+ ?$", before):
        raise _unclear(stated)
    name, millimetres = next(unit for pattern, unit in LENGTHS.items() if re.fullmatch(pattern, depth["length"]))
    if depth["scale"]:
        scale = next(scale for pattern, scale in SCALES.items() if re.fullmatch(pattern, depth["scale"]))
        name, millimetres = f"{scale:g} {name}", scale * millimetres
    return RainUnit(name, millimetres, _seconds(per) if per else 0)


def _seconds(per: re.Match[str]) -> int:
    one = next(seconds for pattern, seconds in PERIODS.items() if re.fullmatch(pattern, per["period"]))
    return one * int(per["count"] or 1)


def _unclear(stated: object) -> ValueError:
    return ValueError(f"'{stated}', which is not a known depth of rain")
