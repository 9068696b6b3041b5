"""Telling everyday writing from the encyclopedic kind that readers learn on."""

import re

# The "I" of "World War I, in which" is a numeral.
_PERSONAL = re.compile(
    r"\b(?:I(?![.,;)]| (?:in|of|and|to|is|or)\b)|i(?=['’ ])|[Mm][ey]|[Ww]e|[Oo]ur|[Yy]our?)\b"
    r"|['’](?:m|ve|ll|t)\b"
)
_PERSONAL_SHARE = 0.02


def is_informal(text: str) -> bool:
    """Whether it speaks of "I" and "you", as reviews, posts and mail do."""
    return len(_PERSONAL.findall(text)) > _PERSONAL_SHARE * len(text.split())
