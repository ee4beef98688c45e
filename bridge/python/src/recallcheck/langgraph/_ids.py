"""A graph's ids are UUIDs, and some savers take no others. These sort as the plain ids do."""

import re
import uuid

_DIGITS = ".0123456789abcdefghijklmnopqrstuvwxyz"
_LENGTH = 20

# The start of a version 6 UUID, with a time in this century.
_TIME = "1f1"
_OURS = re.compile(_TIME + r"(\w{5})-(\w{4})-6(\w{3})-8(\w{3})-(\w{12})")


def to_uuid(id: str) -> str:
    if not re.fullmatch(f"[0-9a-z]{{1,{_LENGTH}}}", id):
        raise ValueError(f"an id is up to {_LENGTH} digits and small letters, not {id!r}")
    number = 0
    for letter in id.ljust(_LENGTH, _DIGITS[0]):
        number = number * len(_DIGITS) + _DIGITS.index(letter)
    digits = f"{number:027x}"
    return str(uuid.UUID(f"{_TIME}{digits[:9]}6{digits[9:12]}8{digits[12:]}"))


def from_uuid(given: object) -> str:
    """Any other id is left as it is, for the check to find."""
    if not (match := _OURS.fullmatch(str(given))):
        return str(given)
    number, id = int("".join(match.groups()), 16), ""
    for _ in range(_LENGTH):
        number, digit = divmod(number, len(_DIGITS))
        id = _DIGITS[digit] + id
    return id.rstrip(_DIGITS[0])
