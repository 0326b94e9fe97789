"""The frame on which a script draws offers over time."""

from hani_catalog.render.charts import paper, svg
from hani_catalog.render.charts.svg import Axis

_TOP, _BOTTOM, _LEFT, _RIGHT = 14, 294, 52, paper.WIDTH - 18


def timeline_frame(steps: int) -> str:
    """Steps across, and up the share of a party's own range, which puts parties with different scales on one axis."""
    x = Axis(0, steps, _LEFT, _RIGHT)
    y = Axis(0, 100, _BOTTOM, _TOP)
    whole_steps = [tick for tick in x.ticks() if tick == round(tick)]
    body = [
        svg.grid(x, y, whole_steps, y.ticks(), svg.tick_label),
        svg.axis_titles(x, y, "Step", "Worth to its proposer (0 worst, 100 best)"),
    ]
    data = {
        "parties": "0 1",
        "x": f"{x.low} {x.high} {x.start} {x.end}",
        "y": f"{y.low} {y.high} {y.start} {y.end}",
    }
    description = "What each party's own offers were worth to it, step by step."
    return paper.document(_BOTTOM + 48, description, body, keys=(), data=data)
