"""The geometry of a plot of steps, for the credits in play."""

from dataclasses import dataclass
from math import ceil, log10

from paravent.web.rendering.plots import HEIGHT, WIDTH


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
    unit = max(1, 10 ** int(log10(highest)) // 2)
    top = ceil(1.05 * highest / unit) * unit
    steps = [(WIDTH * (min(at, end) - start) / (end - start), HEIGHT * (1 - value / top)) for at, value in shown]
    line = f"M0 {steps[0][1]:.1f}" + "".join(f"H{x:.1f}V{y:.1f}" for x, y in steps[1:]) + f"H{WIDTH}"
    return StepPlot(line, f"{line}V{HEIGHT}H0Z", top, start, end)
