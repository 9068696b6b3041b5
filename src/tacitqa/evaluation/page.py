"""One self-contained HTML page, built from parts. Plain text is always escaped; `Html` is not."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from importlib.resources import files

from tacitqa.formats.decoding import well_formed


class Html(str):
    """Markup that is known to be safe."""


def markup(value: object) -> Html:
    """`value` as it is shown: text escaped, a float to one decimal, None as a dash."""
    if isinstance(value, Html):
        return value
    if isinstance(value, float):
        return Html(f"{value:,.1f}")
    if isinstance(value, int) and not isinstance(value, bool):
        return Html(f"{value:,}")
    return Html("–" if value is None else escape(well_formed(str(value))))


def tag(name: str, /, *children: object, **attributes: object) -> Html:
    """An element. Write `class_` for class and `data_x` for data-x; None leaves one out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{markup(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Html(f"<{name}{written}>{''.join(map(markup, children))}</{name}>")


def paragraph(*children: object) -> Html:
    return tag("p", *children)


def section(title: str, *parts: object) -> Html:
    """A titled card. A part that is plain text becomes a paragraph."""
    return tag("section", tag("h2", title), *map(_block, parts))


def side_by_side(*parts: Html) -> Html:
    return tag("div", *parts, class_="side-by-side")


def headline(figures: Mapping[str, object]) -> Html:
    """A row of large figures, each under its label."""
    tiles = (tag("div", tag("span", name), tag("b", value)) for name, value in figures.items())
    return tag("div", *tiles, class_="headline")


def table(header: Sequence[object], rows: Iterable[Sequence[object]], text: bool = False) -> Html:
    """Columns after the first are aligned as numbers, unless they are `text`."""
    head = tag("thead", tag("tr", *(tag("th", cell) for cell in header)))
    body = tag("tbody", *(tag("tr", *(tag("td", cell) for cell in row)) for row in rows))
    return tag("div", tag("table", head, body, class_=None if text else "numbers"), class_="scroll")


def definitions(entries: Mapping[str, object]) -> Html:
    """Names with their values, as for the recipe of a result."""
    pairs = ((tag("dt", name), tag("dd", value)) for name, value in entries.items())
    return tag("dl", *(part for pair in pairs for part in pair))


def browser(items: Iterable[tuple[Mapping[str, str], Html]]) -> Html:
    """Items to page through and search. Each has labels by name, and each name gets a filter."""
    choices: dict[str, dict[str, None]] = {}
    shown = []
    for labels, item in items:
        for name, label in labels.items():
            choices.setdefault(name, {})[label] = None
        data = {f"data_f{list(choices).index(name)}": label for name, label in labels.items()}
        shown.append(tag("li", item, **data))
    filters = [
        tag(
            "select",
            tag("option", f"Any {name}", value=""),
            *(tag("option", label, value=label) for label in sorted(labels)),
            name=f"f{number}",
            aria_label=name,
        )
        for number, (name, labels) in enumerate(choices.items())
        if len(labels) > 1
    ]
    search = Html('<input type="search" placeholder="Search" aria-label="Search">')
    controls = tag("div", *filters, search, tag("output"), class_="controls")
    more = tag("button", "Show more", type="button")
    return tag("div", controls, tag("ul", *shown), more, class_="browser")


def page(title: str, *parts: object) -> str:
    """The whole document. It loads nothing, so it can be mailed or opened offline."""
    assets = files(__package__)
    head = tag(
        "head",
        Html('<meta charset="utf-8"><meta name="viewport" content="width=device-width">'),
        Html('<link rel="icon" href="data:,">'),
        tag("title", title),
        tag("style", Html(assets.joinpath("page.css").read_text("utf-8"))),
    )
    script = tag("script", Html(assets.joinpath("page.js").read_text("utf-8")))
    body = tag("body", tag("main", tag("h1", title), *map(_block, parts)), script)
    return f"<!doctype html>\n{tag('html', head, body, lang='en')}\n"


def _block(part: object) -> Html:
    return part if isinstance(part, Html) else paragraph(part)
