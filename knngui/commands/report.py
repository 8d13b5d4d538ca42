"""`knngui report`: the figures of a scene or a table, for people or as JSON."""

import json
import math
from argparse import Namespace
from collections import Counter
from typing import Any

from knngui.commands.loading import load, tell
from knngui.files.errors import one_line
from knngui.files.opening import Opened


def run(options: Namespace) -> None:
    """Print the report."""
    opened = load(options)
    found = figures(opened)
    if options.json:
        print(json.dumps(found, indent=2))
        return
    tell(opened)
    n, k = found["points"], found["k"]
    rows = [("points", f"{n:,}")]
    rows += [(f"  {one_line(name)}", f"{count:,}") for name, count in found["classes"].items()]
    rows.append(("skipped", f"{found['skipped']:,}"))
    rows.append(("k", f"{k} (above n, so all {n} points vote)" if k > n > 0 else str(k)))
    rows.append(("p", str(found["p"])))
    rows.append(("axes", "standardised" if found["standardised"] else "in their own units"))
    rows.append(("training error", _share(found["training_error"], n)))
    rows.append(("leave-one-out error", _share(found["leave_one_out_error"], n)))
    width = max(len(name) for name, _ in rows)
    print("\n".join(f"{name:{width}}  {value}" for name, value in rows))


def figures(opened: Opened) -> dict[str, Any]:
    """The report as plain values. An error that too few points leave undefined is None."""
    playground, reading = opened.scene.playground, opened.reading
    labels = playground.points.labels
    training = left_out = None
    if len(labels) > 1:
        training, left_out = (
            float((predicted != labels).mean())
            for predicted in playground.knn.classifier().own_predictions()
        )
    elif len(labels) == 1:
        training = 0.0  # A lone point is its own neighbour, and has no other.
    classes: Counter[str] = Counter()
    for label, count in sorted(Counter(labels.tolist()).items()):
        classes[playground.classes[label].name] += count
    p = playground.p
    return {
        "points": len(labels),
        "skipped": len(reading.skipped) if reading else 0,
        "classes": dict(classes),
        "k": playground.k,
        "p": "inf" if p == math.inf else int(p) if p == int(p) and p < 1e9 else p,
        "standardised": playground.scale is not None,
        "training_error": training,
        "leave_one_out_error": left_out,
        "columns": reading and dict(zip(("x", "y", "label"), reading.columns, strict=True)),
        "skipped_lines": reading.skipped if reading else [],
        "notes": list(reading.notes) if reading else [],
    }


def _share(error: float | None, n: int) -> str:
    if error is None:
        return "none: too few points"
    return f"{error:.4f} ({round(error * n):,} of {n:,})"
