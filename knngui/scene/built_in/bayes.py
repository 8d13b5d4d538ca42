"""The Bayes error, and how near to it k-NN comes."""

from knngui.model.knn.rule import Rule
from knngui.scene.bayes import BayesSettings, with_preset
from knngui.scene.built_in.scenes import showing
from knngui.scene.scene import Scene, Step

STEPS = (
    Step(
        Scene("bayes.distribution", bayes=with_preset(BayesSettings(), "Two Gaussians")),
        "Even the best rule errs",
        "Suppose we knew the true chances P, and always answered the likeliest class.\n"
        "Where classes overlap, even that errs: here on {bayes_error}.\n"
        "No classifier beats this Bayes error.",
        omitted=("posterior_card", "formula", "hints"),
        chapter="The best possible",
    ),
    Step(
        showing("bayes.twice"),
        "Two tosses of a coin",
        "Two tosses differ with probability q, here {exact}.\n"
        "That is never more than twice the best guess's error.",
        r"q = 2\theta(1 - \theta) \le 2\min(\theta, 1 - \theta)",
        "A coin shows heads with chance θ = {theta}, so the best guess errs on {bayes_error}.\n"
        "How often do two tosses differ? Can it be more than 2 × {bayes_error}?",
        hidden=("exact", "simulated", "twice"),
        omitted=("share_chart",),
        controls=("theta", "playback"),
        play=True,
        from_start=True,
    ),
    Step(
        showing("slides.second_toss", "bayes.coins", sites=6),
        "One neighbour is a second toss",
        "Let all points fall on a few sites, where a coin tosses their labels.\n"
        "A new point and its neighbour share a site, so they are two tosses of one coin.\n"
        "1-NN errs just when the two differ: in the long run, on {exact}.",
        controls=("theta", "resample"),
    ),
    Step(
        showing("bayes.data"),
        "In the limit, at most twice the best",
        "At small n, 1-NN may lie above twice the Bayes error R*.\n"
        "As n grows, the nearest point closes in, like a second toss.\n"
        "The risk then settles under that bound, at {limit}.",
        r"R_{1\text{-NN}} \le 2R^* \quad (n \to \infty)",
        omitted=("risk_k", "risk_root", "risk_half", "sample_canvas"),
        controls=("playback",),
        play=True,
        from_start=True,
    ),
    Step(
        showing("bayes.twice", "bayes.coins", step="vote", rule=Rule(15)),
        "More votes come nearer to the best",
        "A larger k asks more tosses of the same coin, and their majority is more often right.\n"
        "With k = {k} the error is {exact}, against a Bayes error of {bayes_error}.",
        omitted=("votes_card",),
        controls=("theta", "playback"),
        play=True,
        from_start=True,
    ),
    Step(
        showing("bayes.knn", "bayes", rule=Rule(99), overlay="none", probe=(-0.75, 0.6)),
        "Too many voters reach too far",
        "The circle holds the cross's voters: the farther they lie, the less they say of it.\n"
        "With k = {k} of {n}, the risk is {risk}, against a Bayes error of {bayes_error}.",
        omitted=(
            "vote_card",
            "training_error",
            "test_error",
            "training_curve",
            "test_curve",
        ),
        controls=("k", "n"),
    ),
)
