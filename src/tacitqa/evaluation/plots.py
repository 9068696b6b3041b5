"""Line and bar plots as inline SVG, for the report page."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tacitqa.evaluation.page import Html, tag

_WIDTH, _HEIGHT = 520, 310
_LEFT, _RIGHT, _TOP, _BOTTOM = 58, 505, 10, 262
_COLORS = 6
_LABEL_CHARACTER_WIDTH = 6.2
_MOST_DOTS = 40


@dataclass(frozen=True)
class _Axis:
    ticks: list[float]
    start: float
    end: float

    @classmethod
    def over(cls, values: Sequence[float], start: float, end: float) -> "_Axis":
        """An axis with about five round steps that cover `values`."""
        low, high = min(values, default=0), max(values, default=1)
        rough = (high - low or 1) / 5
        unit = 10.0 ** math.floor(math.log10(rough))
        step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough * 0.999)
        first = math.floor(low / step + 1e-9)
        last = max(first + 1, math.ceil(high / step - 1e-9))
        return cls([step * number for number in range(first, last + 1)], start, end)

    def __call__(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.start + share * (self.end - self.start), 1)


def line_plot(
    series: Mapping[str, Sequence[tuple[float, float]]],
    x_label: str,
    y_label: str,
    diagonal: bool = False,
) -> Html:
    """A line of (x, y) points for each name. `diagonal` draws y = x on axes from 0 to 1."""
    lines = [[p for p in points if math.isfinite(p[0] + p[1])] for points in series.values()]
    shown = [point for points in lines for point in points] + [(0, 0), (1, 1)] * diagonal
    x = _Axis.over([point[0] for point in shown], _LEFT, _RIGHT)
    y = _Axis.over([point[1] for point in shown], _BOTTOM, _TOP)
    marks = [_x_label(f"{tick:,g}", x(tick)) for tick in x.ticks]
    if diagonal:
        marks.append(tag("line", x1=x(0), y1=y(0), x2=x(1), y2=y(1), class_="ideal"))
    for number, points in enumerate(lines):
        path = tag("polyline", points=" ".join(f"{x(a)},{y(b)}" for a, b in points))
        dots = [
            tag("circle", tag("title", f"{a:.3g}, {b:.3g}"), cx=x(a), cy=y(b), r=3.5)
            for a, b in (points if len(points) <= _MOST_DOTS else [])
        ]
        marks.append(tag("g", path, *dots, class_=_color(number)))
    return _figure(marks, y, list(series), x_label, y_label)


def bar_plot(
    labels: Sequence[str], series: Mapping[str, Sequence[float]], x_label: str, y_label: str
) -> Html:
    """A group of bars for each label, one from each series. With counts, it is a histogram."""
    y = _Axis.over([0, *(value for values in series.values() for value in values)], _BOTTOM, _TOP)
    slot = (_RIGHT - _LEFT) / max(1, len(labels))
    width = min(0.8 * slot / max(1, len(series)), 48)
    longest = _LABEL_CHARACTER_WIDTH * max(map(len, labels), default=0)
    every = math.ceil(len(labels) / 20) or 1
    marks = []
    for place, label in enumerate(labels):
        middle = _LEFT + (place + 0.5) * slot
        if place % every == 0:
            marks.append(_x_label(label, round(middle, 1), slanted=longest > slot * every))
        for number, (name, values) in enumerate(series.items()):
            marks.append(
                tag(
                    "rect",
                    tag("title", f"{label}, {name}: {values[place]:,.4g}"),
                    x=round(middle + (number - len(series) / 2) * width, 1),
                    y=min(y(values[place]), y(0)),
                    width=round(width * 0.92, 1),
                    height=round(abs(y(0) - y(values[place])), 1),
                    class_=_color(number),
                )
            )
    return _figure(marks, y, list(series), x_label, y_label)


def _color(number: int) -> str:
    return f"series{number % _COLORS}"


def _x_label(text: str, x: float, slanted: bool = False) -> Html:
    y = _BOTTOM + 16
    if slanted:
        return tag("text", text[:16], x=x + 8, y=y, class_="end", transform=f"rotate(-22 {x} {y})")
    return tag("text", text, x=x, y=y)


def _figure(marks: list[Html], y: _Axis, names: list[str], x_label: str, y_label: str) -> Html:
    frame = [
        tag("text", x_label, x=(_LEFT + _RIGHT) // 2, y=_HEIGHT - 6),
        tag("text", y_label, x=-(_TOP + _BOTTOM) // 2, y=12, transform="rotate(-90)"),
    ]
    for tick in y.ticks:
        frame.append(tag("line", x1=_LEFT, x2=_RIGHT, y1=y(tick), y2=y(tick)))
        frame.append(tag("text", f"{tick:,g}", x=_LEFT - 7, y=y(tick) + 4, class_="end"))
    description = " by ".join(filter(None, (y_label, x_label)))
    drawing = tag(
        "svg", *frame, *marks, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label=description
    )
    keys = [tag("span", tag("i", class_=_color(n)), name) for n, name in enumerate(names)]
    return tag("figure", tag("figcaption", *keys if len(keys) > 1 else ()), drawing)
