"""The geometry of small SVG plots, which the templates in plots/ draw."""

from collections.abc import Mapping
from dataclasses import dataclass

WIDTH, HEIGHT = 1_000, 300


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
