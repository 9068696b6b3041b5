"""Bringing a question to its plain form, with the question word first and the verb next."""

import re

_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        (r"^\d+[.)] ", ""),
        (r"\b(what|where|how)s\b", r"\1's"),
        # "In the story, what ...", "So what ...", "Can you tell me what ..."
        (r"^(?:according to|based on|in|from|judging by)\b[^,]*, (?=\w+ )(?!or\b)", ""),
        (
            r"^(?:(?:so|and|ok|okay|please|do you know),? "
            r"|(?:can|could) you (?=tell|describe|give))",
            "",
        ),
        (r"^(?:describe|give|name|state|tell me)(?: me)? (?=the \w+ of\b)", "what is "),
        (r"^tell me ", ""),
        # "What's the snow's color?", "What is its shape?"
        (r"^what(?: is| was|'s) (?:its|their) (\w+)\W*$", r"what is the \1 of it?"),
        (r"^what(?: is| was|'s) (.+)'s (\w+)\W*$", r"what is the \2 of \1?"),
        (
            r",? (?:(?<!like )to (?:the taste|(?:the )?touch|lift|carry|hold)"
            r"|at room temperature|in general|(?:right |by )?now|underfoot)\W*$",
            "?",
        ),
        (r"^(?!how d)(.+) in (?:colou?r|shape|size|taste|texture|flavou?r)\W*$", r"\1?"),
        # "The limes were what color?", "The cup is made of what?"
        (r"^(?!wh|how)(.+) (is|are|was|were) ((?:what|which|how) \w+)\W*$", r"\3 \2 \1?"),
        (r"^(?!wh|how)(.+) (is|are|was|were) (\w+ (?:of|from|for)) what\W*$", r"what \2 \1 \3?"),
        # "Is it hot inside the kiln?"
        (r"^(is|was) it (\w+(?: or \w+)?) (?:in|inside|on) (the .+?)\W*$", r"\1 \3 \2?"),
        # "What color the top is"
        (r"^(what \w+|how \w+) (the .+) (is|are|was|were)\W*$", r"\1 \3 \2?"),
        # "What sort of thing fell?" asks for the class of the thing that fell.
        (
            r"^(what (?:(?:kind|sort|type) of (?:thing|object|item|creature)|class of animal)) "
            r"(?!(?:is|are|was|were) (?!\w+(?:ing|ed)\b))",
            r"\1 is the thing that ",
        ),
    )
]


def plain_form(question: str) -> str:
    question = " ".join(question.replace("’", "'").split())
    for pattern, plain in _REWRITES:
        question = pattern.sub(plain, question)
    return question
