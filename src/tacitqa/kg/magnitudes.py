"""The figures of the relations mass, length and pace, as numbers."""

import re

_UNITS = {
    "mg": 1e-6,
    "g": 1e-3,
    "kg": 1.0,
    "t": 1e3,
    "mm": 1e-3,
    "cm": 1e-2,
    "m": 1.0,
    "km": 1e3,
    "km/h": 1.0,
}
_FIGURE = re.compile(r"\s*(\d+(?:\.\d+)?(?:e[-+]?\d+)?)\s*(\S+)\s*")


def amount(figure: str) -> float | None:
    """A figure such as "100 g" in kilograms, meters or km/h, or None if it isn't one."""
    match = _FIGURE.fullmatch(figure.lower())
    return float(match[1]) * _UNITS[match[2]] if match and match[2] in _UNITS else None
