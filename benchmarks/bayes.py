"""The Bayes error panel: its integrals beside SciPy and scikit-learn, and how fast it redraws."""

import math
import time

import numpy as np
from scipy.integrate import dblquad
from sklearn.neighbors import KNeighborsClassifier

from benchmarks.driving import drag_rate, open_window, play_rate
from benchmarks.timing import best_time, heading, row
from knngui.model import GaussianMixture, KNNClassifier
from knngui.model.bayes.convergence import convergence
from knngui.model.bayes.samples import errors_over_k, training_sample
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.scene.bayes import BayesSettings, with_preset
from knngui.scene.line import Line
from knngui.scene.mixtures import MANY, PRESETS, RIPLEY, Component, mixture_of
from knngui.ui.plot.marks import Boundary

ACCURACY = 1e-4


def fresh(mixture):
    """The same distribution, with nothing remembered."""
    return GaussianMixture(mixture.means, mixture.covariances, mixture.weights, mixture.labels)


def scipy_bayes_error(mixture, tolerance, arrays):
    """dblquad over a box that holds every component to five standard deviations.

    The integrand is written with NumPy `arrays`, as is usual, or else in plain floats, which is
    the fastest that Python offers.
    """
    means, labels, classes = mixture.means, mixture.labels, mixture.classes
    inverse = np.linalg.inv(mixture.covariances)
    a, b, c = inverse[:, 0, 0] / 2, inverse[:, 0, 1], inverse[:, 1, 1] / 2
    peaks = mixture.weights / mixture.weights.sum() * np.sqrt(np.linalg.det(inverse)) / (2 * np.pi)
    table = [field.tolist() for field in (*means.T, a, b, c, peaks, labels)]
    parts = list(zip(*table, strict=True))

    def with_arrays(y, x):
        u, v = x - means[:, 0], y - means[:, 1]
        joint = np.bincount(labels, peaks * np.exp(-(a * u * u + b * u * v + c * v * v)))
        return joint.sum() - joint.max()

    def with_floats(y, x):
        joint = [0.0] * classes
        for mean_x, mean_y, a, b, c, peak, label in parts:
            u, v = x - mean_x, y - mean_y
            joint[label] += peak * math.exp(-(a * u * u + b * u * v + c * v * v))
        return sum(joint) - max(joint)

    reach = 5 * np.sqrt(mixture.covariances[:, [0, 1], [0, 1]])
    (left, bottom), (right, top) = (means - reach).min(axis=0), (means + reach).max(axis=0)
    integrand = with_arrays if arrays else with_floats
    return dblquad(integrand, left, right, bottom, top, epsabs=tolerance, epsrel=0)[0]


def against_dblquad(name, mixture):
    """dblquad is timed at the loosest tolerance at which it lands as near as we must."""
    exact = scipy_bayes_error(mixture, 1e-6, arrays=False)
    tolerance = next(
        tolerance
        for tolerance in (1e-2, 1e-3, 1e-4, 1e-5, 1e-6)
        if abs(scipy_bayes_error(mixture, tolerance, arrays=False) - exact) < ACCURACY
    )
    ours = best_time(lambda: fresh(mixture).bayes_error(), 30)
    cells = []
    for arrays, asked in ((True, ACCURACY), (False, ACCURACY), (False, tolerance)):
        peer = best_time(lambda a=arrays, t=asked: scipy_bayes_error(mixture, t, a), 3, 0.5)
        cells.append(f"{peer / ours:.0f}×")
    row(name, f"{ours * 1e3:.2f}", f"{abs(mixture.bayes_error() - exact):.0e}", *cells)


def against_refitting(mixture, n):
    points, labels = training_sample(mixture, n, seed=0)
    nodes = mixture.risk_nodes(2**12)

    def curve():
        return nodes.risk(KNNClassifier(points, labels).predict_over_k(nodes.points, 101))

    def refit():
        fitted = (KNeighborsClassifier(k).fit(points, labels) for k in range(1, 102))
        return [nodes.risk(knn.predict(nodes.points)) for knn in fitted]

    ours, peer = best_time(curve), best_time(refit, 1)
    row(n, f"{ours * 1e3:.0f}", f"{peer * 1e3:.0f}", f"{peer / ours:.0f}×")


def first_and_last(name, results):
    start = time.perf_counter()
    times = [time.perf_counter() - start for _ in results]
    row(name, f"{times[0] * 1e3:.0f}", f"{times[-1] * 1e3:.0f}")


def shading(plot):
    """The map alone: ellipses follow the mouse at once, and must not count as a new picture."""
    return next((mark.labels for mark in plot.marks if isinstance(mark, Boundary)), None)


def frame_rates():
    user = open_window()
    heading("gesture", "frames a second", "longest wait for input, ms")

    def report(name, rate):
        row(name, f"{rate.frames:.0f}", f"{rate.longest_wait:.0f}")

    for name in ("Ripley's mixture", MANY):
        for kind in ("densities", "posterior", "error"):
            settings = with_preset(BayesSettings(shading=kind), name)
            user.arrange(view="bayes.distribution", bayes=settings)
            part = settings.components[1]
            rate = drag_rate(user, (part.x, part.y), shading)
            report(f"Dragging one of {len(settings.components)} components, {kind}", rate)
    for rival in ("none", "threshold", "knn"):
        user.arrange(view="bayes.line", bayes__line=Line(rival=rival, n=1000))
        rate = drag_rate(user, Line().classes[0].peak)
        report(f"On a line, dragging a density, compared with: {rival}", rate)
    user.arrange(bayes__line=Line(rival="threshold"))
    report("On a line, dragging your threshold", drag_rate(user, (2, 0.2)))
    user.arrange(view="bayes.data", bayes=BayesSettings())
    report("More data, playing", play_rate(user))
    for step in ("coin", "sites", "vote"):
        user.arrange(view="bayes.twice", bayes__coins__step=step)
        report(f"Why twice, playing: {step}", play_rate(user))


def main():
    heading(
        "Bayes error of",
        "ms",
        "difference from dblquad at 1e-6",
        "speed against dblquad at 1e-4, NumPy integrand",
        "plain-float integrand",
        "and the loosest tolerance that lands within 1e-4",
    )
    tilted = (Component(0, 0, 0, 1.5, 0.6, 25), Component(0.8, 0.3, 1, 1, 0.3, -50, 0.7))
    for name, parts in {
        **{name: make(0) for name, make in PRESETS.items()},
        "Tilted": tilted,
        "Narrow in wide": (Component(), Component(0.5, 0.2, 1, 0.05, 0.05)),
        "Thin across round": (Component(), Component(0.5, 0.2, 1, 1, 0.05, 30)),
    }.items():
        against_dblquad(name, mixture_of(parts))

    mixture = mixture_of(RIPLEY)
    heading("True risk over k = 1…101, n", "ms", "refitting scikit-learn, ms", "speed")
    for n in (200, 2000):
        against_refitting(mixture, n)

    heading("Simulation", "first curve, ms", "finished, ms")
    for n in (200, 2000):
        given = Task(*training_sample(mixture, n, seed=0)), Rule(101)
        first_and_last(f"Errors over k, n = {n}", errors_over_k(fresh(mixture), *given, seed=0))
    first_and_last("Risk over n", convergence(fresh(mixture), Rule(5), seed=0))
    frame_rates()


if __name__ == "__main__":
    main()
