"""How a model is judged: loss, risk, the data split, and no free lunch."""

from knngui.scene.built_in.scenes import showing
from knngui.scene.scene import Step

STEPS = (
    Step(
        showing("loss.regression", "loss.regression", residuals=False),
        "Learning from pairs (x, y)",
        "A label y is a class or, as here, a number.\n"
        "Learning picks a model h, from a set H, to answer y from x.\n"
        "The line is k-NN's h: the mean y of the {k} nearest pairs.",
        r"h \in H, \quad h(x) \approx y",
        omitted=("test_loss", "training_loss", "floor", "side_plots", "true_curve"),
        controls=("k",),
        chapter="Loss and risk",
    ),
    Step(
        showing("loss.regression", "loss.regression", probe=(5.0, 1.6), residuals=False),
        "A loss scores one answer",
        "At the cross, y is {y} but the model answers {answer}.\n"
        "The red miss has a {loss} loss of {probe_loss}.\n"
        "For classes, the 0-1 loss counts each mistake as 1.",
        r"(y - h(x))^2 \;\text{ or }\; |y - h(x)|",
        omitted=("test_loss", "training_loss", "floor", "side_plots", "true_curve"),
        controls=("loss",),
    ),
    Step(
        showing("bayes.knn", "bayes", k=1, overlay="none"),
        "Training error and risk",
        "Risk is the mean loss on new points from their distribution P.\n"
        "Training error is {training_error}, yet the risk is {risk}.",
        r"R(h) = \mathrm{E}_P\,[\,\text{loss}(h(x), y)\,]",
        "With k = {k}, this model errs on {training_error} of its own training points.\n"
        "How often will it err on new ones?",
        hidden=("risk", "risk_curve"),
        omitted=(
            "bayes_error",
            "floor",
            "boundary",
            "test_error",
            "test_curve",
            "vote_card",
            "probe",
        ),
        controls=("k", "resample"),
    ),
    Step(
        showing("loss.split"),
        "Split the data in three",
        "The training set votes, and the validation set chooses k.\n"
        "The test set stays covered until the end, and then judges that choice once.",
        omitted=("loss_chart", "sets_card", "risk"),
        controls=("k", "uncover"),
    ),
    Step(
        showing("loss.split", "loss.split", stage="average"),
        "Which loss tells the truth?",
        "On average only the test loss, {test_loss}, meets the true risk of {risk}.\n"
        "The other two sets helped to make the model, so they flatter it.",
        question="We split {repeats} samples in three, and choose k on each validation set.\n"
        "Two losses fall short of the true risk. What will the test sets say?",
        hidden=("test_loss",),
    ),
    Step(
        showing("loss.split", "loss.split", stage="repeat", k=9, chosen=9),
        "Why a test set works",
        "Each test set is a fresh draw, so their losses pile up around the true risk, {risk}.\n"
        "A larger test set makes the pile narrower.",
        controls=("test_size", "playback"),
        play=True,
        from_start=True,
    ),
    Step(
        showing("loss.lunch"),
        "No free lunch",
        "Every learner assumes something. k-NN assumes that near points share labels.\n"
        "The more the labels mix, the nearer it comes to guessing: now it errs on {test_error}.",
        omitted=("training_error", "training_curve"),
        controls=("playback",),
        play=True,
    ),
)
