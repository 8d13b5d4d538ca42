"""The Bayes error, and how near to it k-NN comes."""

from knngui.scene.bayes import BayesSettings, with_preset
from knngui.scene.built_in.scenes import showing
from knngui.scene.scene import Scene, Step

STEPS = (
    Step(
        Scene("bayes.distribution", bayes=with_preset(BayesSettings(), "Two Gaussians")),
        "Even the best rule errs",
        "Knowing the distribution P, answer the likeliest class.\n"
        "Where classes overlap, even that errs: here on {bayes_error}.\n"
        "No classifier beats this Bayes error.",
        r"h^*(x) = \underset{y}{\mathrm{argmax}}\; P(y \mid x)",
        omitted=("posterior_card", "formula", "hints"),
        controls=("preset",),
        chapter="The best possible",
    ),
    Step(
        showing("bayes.twice"),
        "Two tosses of a coin",
        "Two tosses differ with probability q, here {exact}.\n"
        "That is never more than twice the best guess's error.",
        r"q = 2\theta(1 - \theta) \le 2\min(\theta, 1 - \theta)",
        "A coin shows heads with chance θ = {theta}, so the best guess errs on {bayes_error}.\n"
        "How often do two tosses differ? Can it be more than twice that?",
        hidden=("exact", "simulated", "twice", "tosses", "tosses_card"),
        omitted=("share_chart",),
        controls=("theta", "playback"),
        play=True,
        from_start=True,
    ),
    Step(
        showing("bayes.twice", "bayes.coins", step="sites"),
        "One neighbour is a second toss",
        "Let all points fall on a few sites, each of which tosses a coin for their labels.\n"
        "1-NN answers with an earlier toss at the same site, so its error settles on {exact}.",
        controls=("theta", "playback"),
        play=True,
        from_start=True,
    ),
    Step(
        showing("bayes.data"),
        "1-NN errs at most twice the best",
        "As n grows, the nearest point closes in, like a second toss.\n"
        "1-NN's risk tends to {limit}: under twice the Bayes error R*.\n"
        "At small n it may lie above that bound.",
        r"R_{1\text{-NN}} \le 2R^* \quad (n \to \infty)",
        omitted=("risk_k", "risk_root", "risk_half", "sample_canvas"),
        controls=("playback",),
        play=True,
        from_start=True,
    ),
    Step(
        showing("bayes.twice", "bayes.coins", step="vote", k=15),
        "More votes come nearer to the best",
        "A larger k asks more tosses of the same coin, and their majority is more often right.\n"
        "With k = {k} the error is {exact}, against a Bayes error of {bayes_error}.",
        omitted=("votes_card",),
        controls=("theta", "playback"),
        play=True,
        from_start=True,
    ),
    Step(
        showing("bayes.knn", "bayes", k=99),
        "Too many voters reach too far",
        "If k grows as fast as n, far points vote, and their labels say little about x.\n"
        "With k = {k} of {n}, the risk is {risk}, against a Bayes error of {bayes_error}.",
        omitted=(
            "vote_card",
            "probe",
            "training_error",
            "test_error",
            "training_curve",
            "test_curve",
        ),
        controls=("k", "n"),
    ),
)
