"""The geometry of the report's bar charts. The templates draw it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

_LEFT, _TOP, _BOTTOM = 52, 18, 24
_WIDEST_BAR = 64
# About the width of a digit in a chart's labels.
_DIGIT = 6.6


@dataclass(frozen=True)
class Segment:
    series: int
    value: int
    y: float
    height: float


@dataclass(frozen=True)
class Bar:
    label: str
    total: int
    x: float
    top: float
    segments: list[Segment]
    # Where bars are narrow, only some have their label under them.
    labelled: bool


@dataclass(frozen=True)
class BarChart:
    width: int
    height: int
    left: int
    baseline: int
    bar_width: float
    series: Sequence[str]
    bars: list[Bar]
    # The values of the grid's lines, with their heights.
    ticks: list[tuple[int, float]]
    shows_totals: bool


def bar_chart(values: Mapping[str, Sequence[int]], series: Sequence[str], width: int, height: int) -> BarChart:
    """A stacked bar for each label, with one of its values for each series."""
    highest = max(1, *map(sum, values.values()))
    step = _round_step(highest / 4)
    ceiling, baseline = step * math.ceil(highest / step), height - _BOTTOM
    scale, slot = (baseline - _TOP) / ceiling, (width - _LEFT) / len(values)
    bar_width = min(slot * 0.76, _WIDEST_BAR)
    every = math.ceil((max(map(len, values)) * _DIGIT + 8) / slot)
    bars = []
    for at, (label, stacked) in enumerate(values.items()):
        top, segments = float(baseline), []
        for number, value in enumerate(stacked):
            if value:
                top -= value * scale
                segments.append(Segment(number, value, top, value * scale))
        x = _LEFT + slot * at + (slot - bar_width) / 2
        bars.append(Bar(label, sum(stacked), x, top, segments, at % every == 0))
    ticks = [(value, baseline - value * scale) for value in range(0, ceiling + 1, step)]
    return BarChart(width, height, _LEFT, baseline, bar_width, series, bars, ticks, len(f"{highest:,}") * _DIGIT < slot)


def _round_step(least: float) -> int:
    """The smallest of 1, 2, 5, 10, 20 and so on that is at least this."""
    power = 10 ** max(0, math.floor(math.log10(least)))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)
