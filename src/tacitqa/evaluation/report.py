"""The HTML report of a question-answering evaluation."""

import random
from collections.abc import Iterator

from tacitqa.evaluation import page, plots, summary
from tacitqa.evaluation.comparison import Evaluation, SystemScores
from tacitqa.evaluation.page import Html, tag
from tacitqa.evaluation.scoring import RIGHT_F1, Interval
from tacitqa.formats.squad import Example

_MOST_ERRORS = 2_000
_PASSAGE_REACH = 1_000


def report_html(evaluation: Evaluation) -> str:
    systems = evaluation.systems
    figures: dict[str, object] = {f"F1, {s.name}": s.groups["all"].f1 for s in systems}
    if gain := systems[-1].groups["all"].gain:
        figures["F1 gain"] = _cell(gain)
    return page.page(
        f"Evaluation on {evaluation.recipe['data']}",
        *(tag("p", note, class_="notice") for note in evaluation.notes),
        page.headline(figures | {"Questions": len(evaluation.examples)}),
        _scores(evaluation),
        *_level2(evaluation),
        _calibration(systems),
        _errors(evaluation),
        page.section("Recipe", page.definitions(evaluation.recipe)),
    )


def _cell(value: object) -> object:
    if not isinstance(value, Interval):
        return value
    verdict = "good" if value.low > 0 else "bad" if value.high < 0 else None
    return tag("span", f"{value.mean:+.1f} ", tag("small", summary.bounds(value)), class_=verdict)


def _table(table: summary.Table) -> Html:
    header = [Html("<br>".join(map(page.markup, name.split("\n")))) for name in table.header]
    return page.table(header, [[_cell(value) for value in row] for row in table.rows])


def _scores(evaluation: Evaluation) -> Html:
    systems = evaluation.systems
    about = "Official SQuAD exact match (EM) and F1."
    if len(systems) > 1:
        about += (
            f" Gains are over “{systems[0].name}” on the same questions, with 95% paired bootstrap"
            " intervals. A gain is colored when its interval excludes zero."
        )
    split = {system.name: system.by_kind or system.groups for system in systems}
    labels = list(split[systems[0].name])
    exact = {name: [each.exact for each in part.values()] for name, part in split.items()}
    f1 = {name: [each.f1 for each in part.values()] for name, part in split.items()}
    bars = plots.bar_plot(labels, f1, "", "F1"), plots.bar_plot(labels, exact, "", "EM")
    table = _table(summary.score_table(evaluation))
    return page.section("Scores", about, table, page.side_by_side(*bars))


def _level2(evaluation: Evaluation) -> Iterator[Html]:
    if table := summary.level2_table(evaluation):
        sentence = summary.level2_sentence(evaluation)
        yield page.section("Level 2 beside level 1", sentence, _table(table))


def _calibration(systems: list[SystemScores]) -> Html:
    scored = [system for system in systems if system.calibration]
    if not scored:
        about = "There are no scored answers to plot. Prediction files hold no scores."
        return page.section("Calibration", about)
    curves = {s.name: [(each.mean_score, each.right) for each in s.calibration] for s in scored}
    rows = [
        [system.name, f"{each.low:.1f} to {each.high:.1f}", each.total, f"{each.right:.0%}"]
        for system in scored
        for each in system.calibration
    ]
    return page.section(
        "Calibration",
        f"How often the answers given were right (F1 of {RIGHT_F1} or more), by their score. "
        "On the dashed line, a score is the chance of being right.",
        page.side_by_side(
            plots.line_plot(curves, "Score", "Share right", diagonal=True),
            page.table(["", "score", "answers", "right"], rows),
        ),
    )


def _errors(evaluation: Evaluation) -> Html:
    systems = evaluation.systems
    wrong = [e for e in evaluation.examples if systems[-1].marks.f1[e.id] < RIGHT_F1]
    about = f"“{systems[-1].name}” has an F1 under {RIGHT_F1} on {len(wrong):,} of the questions."
    if len(wrong) > _MOST_ERRORS:
        wrong = random.Random(0).sample(wrong, _MOST_ERRORS)
        about += f" These are a random {_MOST_ERRORS:,} of them."
    items = [(_labels(example, systems), _error(example, systems)) for example in wrong]
    return page.section("Errors", about, *([page.browser(items)] if items else []))


def _labels(example: Example, systems: list[SystemScores]) -> dict[str, str]:
    text = systems[-1].marks.predictions.texts.get(example.id)
    if text is None:
        cause = "failed"
    elif not example.answers:
        cause = "answered where there is no answer"
    else:
        cause = "wrong answer" if text else "gave no answer"
    labels = {"kind": example.kind or "no kind", "error": cause}
    if len(systems) > 1:
        right = systems[0].marks.f1[example.id] >= RIGHT_F1
        labels["baseline"] = f"{systems[0].name} was {'right' if right else 'wrong too'}"
    return labels


def _error(example: Example, systems: list[SystemScores]) -> Html:
    gold = " | ".join(dict.fromkeys(example.answers)) or tag("em", "no answer")
    given = {system.name: _given(example, system) for system in systems}
    return tag(
        "div",
        tag("b", example.question),
        tag("small", " ", " · ".join(filter(None, (example.kind, example.id)))),
        page.definitions({"expected": gold, **given}),
        tag("details", tag("summary", "Passage"), _passage(example)),
    )


def _given(example: Example, system: SystemScores) -> Html:
    run = system.marks.predictions
    if example.id in run.failures:
        return tag("span", f"failed: {run.failures[example.id]}", class_="bad")
    remarks = []
    if answer := run.answers.get(example.id):
        remarks = [answer.reason or answer.kind, f"score {answer.score:.2f}"]
        remarks += [
            f"({fact.subject}, {fact.relation}, {fact.object})" for fact in answer.facts[:3]
        ]
    verdict = "good" if system.marks.f1[example.id] >= RIGHT_F1 else "bad"
    text = tag("span", run.texts[example.id] or tag("em", "no answer"), class_=verdict)
    return tag("span", text, tag("small", " ", " · ".join(remarks)))


def _passage(example: Example) -> Html:
    """The passage around the expected answer, which is marked if it is a span."""
    context, start, end = example.context, 0, 0
    for text, offset in zip(example.answers, example.starts, strict=False):
        if offset >= 0 and context.startswith(text, offset):
            start, end = offset, offset + len(text)
            break
    first = max(0, start - _PASSAGE_REACH)
    last = max(end + _PASSAGE_REACH, 2 * _PASSAGE_REACH)
    return page.paragraph(
        "…" * (first > 0) + context[first:start],
        tag("mark", context[start:end]) if end else "",
        context[end:last] + "…" * (last < len(context)),
    )
