"""The probe: one query's neighbours, the ball that holds them, and their vote."""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.knn.ball import ball_through
from knngui.model.knn.metric import distances
from knngui.model.knn.voting import tie_steps
from knngui.scene.base import get
from knngui.scene.knn import Knn
from knngui.scene.scene import Scene
from knngui.ui.panels.common.classes import Classes, class_dots
from knngui.ui.plot.marks import Dots, Segments, Shape
from knngui.ui.plot.page import Plot

PLUS = 5
"""The marker that stands for the query."""
MOST_SPOKES = 30


class Probe(NamedTuple):
    """The neighbours of `at`, nearest first; `rounds` holds each class's votes until one leads."""

    at: tuple[float, float]
    xy: Floats
    labels: Ints
    distances: Floats
    ball: Floats
    rounds: list[Ints]

    @property
    def winner(self) -> int:
        return int(self.rounds[-1].argmax())


def probe_at(knn: Knn, at: tuple[float, float], sight: Floats) -> Probe:
    """Ask k-NN about one place. The ball is cut off well beyond `sight` (2,) along each axis."""
    classifier, query = knn.classifier(), knn.scale.measured(np.array([at]))
    nearest = classifier.neighbours(query)[0]
    theirs, labels = classifier.points[nearest], knn.points.labels[nearest]
    reach = 4 * max((sight / knn.scale.unit).max(), np.abs(theirs[-1] - query).max())
    ball = at + ball_through(theirs[-1] - query[0], knn.rule.p, reach) * knn.scale.unit
    far = distances(query, theirs, knn.rule.p)[0]
    return Probe(at, knn.points.xy[nearest], labels, far, ball, tie_steps(labels))


def probe_place(plot: Plot, scene: Scene, path: str) -> tuple[float, float] | None:
    """Where the probe is: at the pin that `path` holds, or else under the cursor.

    This also lets Shift-click on the plot pin it.
    """
    plot.probe = path
    pinned: tuple[float, float] | None = get(scene, path)
    return pinned or plot.cursor


def draw_query(plot: Plot, at: tuple[float, float]) -> None:
    """Mark the place that is being asked about."""
    plot.add(Dots([at], plot.page.theme.colours.accent, PLUS, size=1.25))


def draw_probe(
    plot: Plot, knn: Knn, classes: Classes, at: tuple[float, float] | None, size: float = 1.0
) -> Probe | None:
    """Draw the ball and the neighbours, as the layer "probe". `size` is that of the points."""
    if at is None or len(knn.points) == 0:
        return None
    # Rounded up, so that most steps of a zoom or a pan ask nothing new.
    sight = 2 ** np.ceil(np.log2(np.abs(np.reshape(plot.frame.box, (2, 2)).T - at).max(axis=0)))
    probe = plot.page.ask(f"probe of {plot.id}", probe_at, knn, at, sight)
    if probe is not None and probe.labels.max() >= len(classes):
        probe = None  # It names a class that has just been removed.
    if probe is not None:
        theme, few = plot.page.theme, len(probe.xy) <= MOST_SPOKES
        accent = theme.colours.accent
        plot.add(
            Shape(probe.ball, accent, accent, opacity=0.1, width=2.2),
            Segments(probe.at, probe.xy if few else probe.xy[-1:], accent, 1.3),
            class_dots(theme, classes, probe.xy, probe.labels, size * 1.3 if few else size * 1.2),
            layer="probe",
        )
    draw_query(plot, probe.at if probe else at)
    return probe


def score(votes: Ints) -> str:
    """Such as 3–2, the most votes first."""
    counts = sorted(votes[votes > 0].tolist(), reverse=True)
    return "–".join(map(str, counts if len(counts) > 1 else [*counts, 0]))


def vote_sentence(probe: Probe, classes: Classes) -> str:
    """Such as "k = 4 ties 2–2, so k = 3 decides: Blue"."""
    k, ties, name = len(probe.labels), len(probe.rounds) - 1, classes[probe.winner].name
    if k == 1:
        return f"The nearest point decides: {name}"
    if ties == 0:
        return f"The {k} nearest points vote {score(probe.rounds[0])}: {name}"
    again = {1: "", 2: f", and so does k = {k - 1}"}.get(
        ties, f", as all do down to {k - ties + 1}"
    )
    return f"k = {k} ties {score(probe.rounds[0])}{again}, so k = {k - ties} decides: {name}"
