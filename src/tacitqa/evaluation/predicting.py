"""Answering every question of a dataset, on every core."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from tacitqa import progress
from tacitqa.errors import InputError, TacitError
from tacitqa.formats.squad import Example
from tacitqa.parallel import ordered_map
from tacitqa.qa.answer import Answer

Ask = Callable[[str, str], Answer]
# An answer, or the cause of a failure.
_Outcome = Answer | str

# Questions on one passage lie together, so a worker can reuse what it knows about the passage.
_CHUNK = 8


@dataclass
class Predictions:
    """One system's answers. `texts` has "" for no answer, and leaves out the ids that failed.

    `answers` has the score and the evidence too, where the system was run here.
    """

    name: str
    texts: dict[str, str] = field(default_factory=dict)
    answers: dict[str, Answer] = field(default_factory=dict, repr=False)
    failures: dict[str, str] = field(default_factory=dict)


def answer_all(
    make_systems: Callable[[], Mapping[str, Ask]],
    examples: Sequence[Example],
    ray: str | None = None,
) -> list[Predictions]:
    """Ask each system each question. They see its wording and its passage, and nothing else."""
    runs: dict[str, Predictions] = {}
    asked = ((example.question, example.context) for example in examples)
    results = ordered_map(partial(_worker, make_systems), asked, chunk_size=_CHUNK, ray=ray)
    tracked = progress.track(results, "Answering", len(examples))
    for example, outcomes in zip(examples, tracked, strict=True):
        for name, outcome in outcomes.items():
            run = runs.setdefault(name, Predictions(name))
            if isinstance(outcome, Answer):
                run.texts[example.id], run.answers[example.id] = outcome.text or "", outcome
            else:
                run.failures[example.id] = outcome
        for cause in {outcome for outcome in outcomes.values() if isinstance(outcome, str)}:
            logging.getLogger(__name__).warning("question %s failed: %s", example.id, cause)
    return list(runs.values())


def _worker(
    make_systems: Callable[[], Mapping[str, Ask]],
) -> Callable[[tuple[str, str]], dict[str, _Outcome]]:
    systems = make_systems()
    return lambda asked: {name: _outcome(ask, *asked) for name, ask in systems.items()}


def _outcome(ask: Ask, question: str, context: str) -> _Outcome:
    try:
        return replace(ask(question, context), alternatives=())
    except InputError as error:
        return str(error)
    except TacitError:
        raise  # a missing model or a damaged graph would fail every question
    except Exception as error:  # one odd row must not cost hours of answers
        return f"unexpected {error!r}"
