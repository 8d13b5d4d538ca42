"""The Bayes error panel: a known P, the best possible answer, and how near k-NN comes to it.

P is the distribution from which the points are drawn at random. The Bayes error is the least error
that any classifier can have on P.
"""

from knngui.ui.panels.bayes import distribution, editor, growth, knn_risk, line, twice
from knngui.ui.panels.view import View

VIEWS = (
    View(
        "bayes.distribution",
        "The distribution",
        distribution.draw,
        distribution.CONTENTS,
        editor.CONTROLS,
        choose_class=editor.CLASS.write,
    ),
    knn_risk.VIEW,
    View("bayes.data", "More data", growth.draw, growth.CONTENTS, growth.CONTROLS, growth.timeline),
    View("bayes.twice", "Why twice", twice.draw, twice.CONTENTS, twice.CONTROLS, twice.timeline),
    line.VIEW,
)
