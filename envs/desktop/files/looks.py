"""Lengths, colors and font names that compare as equal after LibreOffice has rounded or renamed them."""

from typing import Any

# It saves these under the names of the fonts that they stand in for.
_STAND_INS = {
    "Liberation Sans": "Arial",
    "Liberation Serif": "Times New Roman",
    "Liberation Mono": "Courier New",
    "Carlito": "Calibri",
    "Caladea": "Cambria",
}
_LENGTH_SLACK = 0.5
_COLOR_SLACK = 2


class Length(float):
    """In points, unless its field says otherwise. Two are equal within half a unit."""

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, int | float) and abs(self - other) <= _LENGTH_SLACK

    def __ne__(self, other: Any) -> bool:
        return not self == other


class Color(str):
    """As "FF0000". Two are equal if they differ only as a theme's shade does when it is worked out."""

    def __eq__(self, other: Any) -> bool:
        if not isinstance(other, Color):
            return bool(str(self) == other)
        pairs = zip(bytes.fromhex(self), bytes.fromhex(other), strict=True)
        return all(abs(mine - theirs) <= _COLOR_SLACK for mine, theirs in pairs)

    def __ne__(self, other: Any) -> bool:
        return not self == other


def font_name(written: str | None) -> str:
    name = (written or "").partition(";")[0]
    return _STAND_INS.get(name, name)
