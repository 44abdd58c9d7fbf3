"""The geometry of small SVG plots, which the templates in plots/ draw."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil, log10

WIDTH, HEIGHT = 1_000, 300


@dataclass(frozen=True)
class StepPlot:
    line: str
    area: str
    top: int
    start: int
    end: int


def step_plot(samples: list[tuple[int, int]], start: int | None, end: int) -> StepPlot | None:
    """Each sample holds until the next. The vertical axis runs from zero to a round number."""
    if not samples:
        return None
    start = min(max(start or 0, samples[0][0]), end - 1)
    shown = [*[(start, value) for at, value in samples if at <= start][-1:], *(s for s in samples if s[0] > start)]
    highest = max(1, *(value for _, value in shown))
    unit = 10 ** int(log10(highest))
    top = ceil(highest / unit + 0.05) * unit
    steps = [(WIDTH * (min(at, end) - start) / (end - start), HEIGHT * (1 - value / top)) for at, value in shown]
    line = f"M0 {steps[0][1]:.1f}" + "".join(f"H{x:.1f}V{y:.1f}" for x, y in steps[1:]) + f"H{WIDTH}"
    return StepPlot(line, f"{line}V{HEIGHT}H0Z", top, start, end)


@dataclass(frozen=True)
class BarPlot:
    bars: str
    marked: str
    top: float
    start: int
    end: int


def bar_plot(heights: Mapping[int, float], marked: int | None = None) -> BarPlot | None:
    """Tails too faint to be seen are left out."""
    top = max(heights.values(), default=0)
    if top <= 0:
        return None
    seen = [place for place, height in heights.items() if height > top / 100]
    start, end = min(seen), max(seen)
    width = WIDTH / (end - start + 1)

    def bar(place: int) -> str:
        left, rise = (place - start + 0.08) * width, HEIGHT * heights.get(place, 0) / top
        return f"M{left:.1f} {HEIGHT}v{-rise:.1f}h{0.84 * width:.1f}V{HEIGHT}z"

    return BarPlot("".join(map(bar, range(start, end + 1))), "" if marked is None else bar(marked), top, start, end)
