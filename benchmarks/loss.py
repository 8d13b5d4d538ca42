"""The Loss and risk panel: curves over k beside scikit-learn, and frame rates in a real window.

Run under a display, such as `xvfb-run -s "-screen 0 1920x1080x24" python -m benchmarks.loss`.
"""

from functools import partial
from itertools import product

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from benchmarks.driving import drag_rate, frame_rate, open_window
from benchmarks.timing import best_time, heading, row
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.model.knn.validation import on_test_set
from knngui.model.loss.curves import NoisyCurve
from knngui.model.loss.losses import loss_of
from knngui.scene.bayes import with_preset
from knngui.scene.loss import MAX_LOSS_K, Regression, resampled
from knngui.scene.mixtures import RIPLEY, mixture_of
from knngui.ui.plot.marks import Areas, Bars, Curve, Dots
from tests.ui.user import LEFT

KS = range(1, MAX_LOSS_K + 1)


def classes_ours(train, test):
    return on_test_set(Task(*train), Rule(1), *test, MAX_LOSS_K).errors


def classes_peer(train, test):
    fitted = (KNeighborsClassifier(k).fit(*train) for k in KS)
    return np.array([(knn.predict(test[0]) != test[1]).mean() for knn in fitted])


def values_ours(loss, train, test):
    task = Task(train[:, :1], train[:, 1], regression=True, loss=loss)
    return on_test_set(task, Rule(1), test[:, :1], test[:, 1], MAX_LOSS_K).errors


def values_peer(loss, train, test):
    """scikit-learn has no median, so that is taken over the neighbours that it finds."""
    x, means = test[:, :1], []
    for k in KS:
        knn = KNeighborsRegressor(k).fit(train[:, :1], train[:, 1])
        if loss == "squared":
            answers = knn.predict(x)
        else:
            answers = np.median(train[knn.kneighbors(x, return_distance=False), 1], axis=1)
        means.append(loss_of(test[:, 1] - answers, loss).mean())
    return np.array(means)


def curves():
    heading("loss over k = 1…101", "training and test points", "ms", "scikit-learn ms", "ratio")
    mixture, curve = mixture_of(RIPLEY), NoisyCurve("wave", 0.4)
    for n in (200, 2000):
        labelled = mixture.sample(n, 1), mixture.sample(n, 2)
        pairs = curve.sample(n, 1), curve.sample(n, 1, test=True)
        cases = {"0-1": (partial(classes_ours, *labelled), partial(classes_peer, *labelled))}
        for loss in ("squared", "absolute"):
            cases[loss] = partial(values_ours, loss, *pairs), partial(values_peer, loss, *pairs)
        for name, (ours, peer) in cases.items():
            theirs = []
            slow = best_time(lambda: theirs.append(peer()), 3)  # noqa: B023
            # The two break tied votes differently, so only odd k must agree.
            np.testing.assert_allclose(ours()[::2], theirs[0][::2])
            fast = best_time(ours)
            row(name, f"{n:,}", f"{1000 * fast:.1f}", f"{1000 * slow:.0f}", f"{slow / fast:.0f}×")


def marks_of(kind):
    """A frame counts only if its marks of this kind are new."""
    return lambda plot: [mark for mark in plot.marks if isinstance(mark, kind)]


def slider_rate(user, name, kind, reach=1.0):
    """Move a slider to and fro over a share of its length, a notch for each mouse report."""
    slider, direction = user.find(name), 1

    def act(_):
        nonlocal direction
        direction = {0: 1, round(reach * slider.maximum()): -1}.get(slider.value(), direction)
        slider.setValue(slider.value() + direction)

    # The knob is held throughout, as in a drag: each notch would otherwise be an edit of its own.
    knob = QPoint(round(slider.width() * slider.value() / slider.maximum()), slider.height() // 2)
    QTest.mousePress(slider, LEFT, pos=knob)
    rate = frame_rate(user, act, marks_of(kind), 1.5)
    QTest.mouseRelease(slider, LEFT, pos=knob)
    return rate


def gestures(user, n):
    # With two classes an even k would repeat the picture of k − 1, and count as no new frame.
    user.arrange(bayes=with_preset(user.scene.bayes, "Three classes"))
    user.arrange(view="loss.split", loss__split__stage="choose", loss__split__n=n)
    yield "split: k", slider_rate(user, "k slider", Areas)
    user.arrange(loss__split__rule__k=9)
    # Further along the slider, no training set is left and there is nothing to draw.
    yield "split: test share", slider_rate(user, "Test slider", Areas, reach=0.6)
    user.arrange(loss__split__test=25, loss__split__validation=25, loss__split__stage="repeat")
    user.window.playback.scrub(250)
    yield "split: test sets", slider_rate(user, "Animation position", Bars)
    for weights, loss in product(("distance", "uniform"), ("squared", "absolute")):
        settings = resampled(Regression(rule=Rule(9, weights=weights), loss=loss), n=n)
        user.arrange(view="loss.regression", loss__regression=settings)
        middle = settings.points.xy[abs(settings.points.xy[:, 0] - 5).argmin()]
        yield f"regression: {weights}, {loss}", drag_rate(user, tuple(middle), marks_of(Curve))
    yield "regression: k", slider_rate(user, "k slider", Curve)
    user.arrange(loss__regression__rule__k=9)
    yield "regression: noise", slider_rate(user, "Noise slider", Curve)
    user.arrange(view="loss.lunch", loss__lunch__n=n, loss__lunch__background="truth")
    yield "no free lunch: labels", slider_rate(user, "Squares along a side slider", Dots)
    user.arrange(loss__lunch__background="answers")
    yield "no free lunch: answers", slider_rate(user, "Squares along a side slider", Areas)


def frames():
    heading("gesture", "points", "new frames a second", "longest wait, ms")
    user = open_window()
    for n in (200, 2000):
        for name, rate in gestures(user, n):
            row(name, f"{n:,}", f"{rate.frames:.0f}", f"{rate.longest_wait:.0f}")


if __name__ == "__main__":
    curves()
    frames()
