"""The lesson's chapter on the Bayes error, and on how near to it k-NN comes.

Each `Step` (see scene/scene.py) is one screen: a scene, a title and words. In the words,
`{name}` is a value from the view, and `[words](colour)` colours them. `hidden` parts of the view
are covered until the `question` is answered, and `omitted` parts are never shown. The `probe` is
the query point.
"""

from knngui.model.knn.rule import Rule
from knngui.scene.bayes import BayesSettings, with_preset
from knngui.scene.built_in.scenes import showing, written
from knngui.scene.scene import Scene, Step

_BESIDE_THE_CURVES = ("risk_k", "limit", "side_plots")
"""The parts of the view "bayes.data" that this chapter's steps leave out."""

STEPS = (
    Step(
        showing("bayes.line"),
        "Even the best rule errs",
        r"Knowing P, answer the class whose curve is higher: $\arg\max_y P(y|x)$."
        "\nAt x, even that errs with probability $1 - \\max_y P(y|x)$.\n"
        "The mean of this is the [green area](best): the **Bayes error**, which no rule beats.",
        omitted=("side_plots", "limit", "hints"),
        chapter="The best possible",
    ),
    Step(
        written(
            "The rule that answers the likeliest class is the **Bayes classifier**:",
            r"$$h^*(x) = \arg\max_y P(y|x)$$",
            "It errs whenever another class turns up. Its risk is the [Bayes error](best):",
            r"$$R^* = \mathbb{E}_x\,[\,1 - \max_y P(y|x)\,]$$",
        ),
        "The best rule in symbols",
        extra=True,
    ),
    Step(
        Scene("bayes.distribution", bayes=with_preset(BayesSettings(), "Two Gaussians")),
        "The same in the plane",
        "On the [boundary](best), [Blue](blue) and [Orange](orange) are equally likely.\n"
        "The classes overlap, so the [Bayes error](best) is {bayes_error}.",
        omitted=("posterior_card", "formula", "hints"),
        extra=True,
    ),
    Step(
        showing("bayes.twice"),
        "Labels are like tosses of a coin",
        "[Two tosses differ](accent) with probability $q = 2\\theta(1 - \\theta)$, here {exact}.\n"
        "The best guess errs with probability $\\min(\\theta, 1 - \\theta)$: the Bayes error.\n"
        "For every coin, [q](accent) stays at or under [twice the Bayes error](best).",
        question="A coin shows heads with chance θ = {theta}. "
        "The best guess errs on {bayes_error}.\n"
        "How often do two tosses differ? Can it be more than [twice that](best)?",
        hidden=("exact",),
        omitted=("simulated", "bayes_error", "side_plots"),
        controls=("theta",),
    ),
    Step(
        showing("slides.second_toss", "bayes.coins", sites=6),
        "One neighbour is a second toss",
        "Let all points fall on a few sites, where a coin tosses their labels.\n"
        "A new point and its neighbour share a site: two tosses of one coin.\n"
        "1-NN is [wrong](alarm) just when the two differ: in the long run, on [{exact}](accent).",
        controls=("theta", "resample"),
    ),
    Step(
        showing("bayes.data"),
        "In the limit, at most twice the best",
        "As n grows, the nearest point closes in, and becomes a second toss.\n"
        "So as n → ∞, [1-NN's risk](accent) is at most [twice the Bayes error](best).\n"
        "This is the bound of **Cover and Hart** (1967). At small n it can fail.",
        omitted=(*_BESIDE_THE_CURVES, "risk_root", "risk_half"),
        controls=("playback",),
        play=True,
        from_start=True,
    ),
    Step(
        showing("bayes.data"),
        "Let k grow, but slower than n",
        "If $k \\to \\infty$ and $k/n \\to 0$, the voters are many and still near.\n"
        "Then the risk nears the [Bayes error](best), as for [k = √n](muted): "
        "k-NN is **consistent**.\n"
        "[k = n/2](alarm) grows too fast: it reaches for far points, and fails.",
        omitted=(*_BESIDE_THE_CURVES, "twice"),
        controls=("playback",),
    ),
    Step(
        showing("bayes.twice", "bayes.coins", step="vote", rule=Rule(15)),
        "More votes come nearer to the best",
        "A larger k asks more tosses of one coin, and their majority is surer.\n"
        "With k = {k} the [error](accent) is {exact}, "
        "and the [Bayes error](best) is {bayes_error}.",
        omitted=("simulated", "side_plots"),
        controls=("theta", "playback"),
        play=True,
        from_start=True,
        extra=True,
    ),
    Step(
        showing("bayes.knn", "bayes", rule=Rule(99), overlay="none", probe=(-0.75, 0.6)),
        "Too many voters reach too far",
        "The [circle](accent) holds {k} of {n} points, and the far ones say little of its centre.\n"
        "The [risk](accent) is {risk}, against a [Bayes error](best) of {bayes_error}.",
        omitted=(
            "vote_card",
            "training_error",
            "test_error",
            "training_curve",
            "test_curve",
        ),
        controls=("k", "n"),
        extra=True,
    ),
)
