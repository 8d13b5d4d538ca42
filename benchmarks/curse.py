"""The curse of dimensionality panel: its sweep over d beside scikit-learn, and its animation."""

import numpy as np
from sklearn.neighbors import KNeighborsClassifier

from benchmarks.timing import best_time, heading, row
from knngui.model.dimensions import DIMENSIONS
from knngui.model.padding import Padding
from knngui.model.trial import error_sweep, trial_on_world
from knngui.scene.mixtures import PRESETS, world_of


def refits(trial, k, p, padding):
    """The same experiment with scikit-learn: draw the coordinates, then fit anew at each d."""
    points, queries = (
        np.vstack([plane.T, *padding.coordinates(plane, stream)]).T.copy()
        for stream, plane in enumerate([trial.points, trial.queries])
    )
    for d in DIMENSIONS[1:]:
        KNeighborsClassifier(k, p=p).fit(points[:, :d], trial.labels).predict(queries[:, :d])


def sweeps():
    world = world_of(PRESETS["XOR"](0))
    heading("sweep over d = 2 … 1,000", "knngui", "scikit-learn", "times faster")
    for n, k, p, surface in [
        (200, 5, 2.0, False),
        (1000, 10, 2.0, False),
        (1000, 10, 2.0, True),
        (1000, 51, 2.0, False),
        (10_000, 10, 2.0, False),
        (1000, 10, 1.0, False),
    ]:
        job = trial_on_world(world, n, seed=1), k, p, Padding(surface)
        ours = best_time(lambda job=job: list(error_sweep(*job)), repeats=9)
        theirs = best_time(lambda job=job: refits(*job))
        case = f"n = {n:,}, k = {k}, p = {p:g}, {'surface' if surface else 'noise'}"
        row(case, f"{ours * 1e3:,.0f} ms", f"{theirs * 1e3:,.0f} ms", f"{theirs / ours:.1f}")


if __name__ == "__main__":
    sweeps()
