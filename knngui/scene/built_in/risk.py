"""How a model is judged: loss, risk, the data split, and no free lunch."""

from knngui.model.knn.rule import Rule
from knngui.scene.built_in.scenes import showing
from knngui.scene.scene import Step

STEPS = (
    Step(
        showing("loss.regression", "loss.regression", residuals=False),
        "Learning from pairs (x, y)",
        "A label y is a class or, as here, a number.\n"
        "Learning picks a model: a curve h that answers y from x.\n"
        "The line is k-NN's h: the mean y of the k nearest pairs, here k = {k}.",
        r"h(x) \approx y",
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
        showing("bayes.knn", "bayes", rule=Rule(1), overlay="none"),
        "Training error and risk",
        "Risk is the mean loss on new points, drawn from the same source as the old.\n"
        "Training error is {training_error}, yet the risk is {risk}.",
        question="With k = {k}, this model errs on {training_error} of its own training points.\n"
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
        showing("loss.split", "loss.split", rule=Rule(9)),
        "Split the data in three",
        "The training set votes; the validation set chooses k = {best_k}, its best of 1 to 50.\n"
        "The test set stays covered until the end, and then judges that choice once.",
        omitted=("training_curve", "training_loss", "sets_card", "risk"),
        controls=("k", "uncover"),
    ),
    Step(
        showing("loss.split", "loss.split", stage="average"),
        "Which loss tells the truth?",
        "On average only the test loss, {test_loss}, meets the true risk of {risk}.\n"
        "The other two sets helped to make the model, so they flatter it.",
        question="Draw fresh data, split it in three, and choose k: all this {repeats} times.\n"
        "On average, which sets' losses will meet the true risk: all, some or none?",
        hidden=("training_loss", "validation_loss", "test_loss"),
    ),
    Step(
        showing("loss.split", "loss.split", stage="repeat", rule=Rule(9), chosen=9),
        "Why a test set works",
        "Each test set is a fresh draw: some are lucky, and some unlucky.\n"
        "Their losses pile up around the true risk, {risk}.",
        controls=("test_size", "playback"),
        play=True,
        from_start=True,
    ),
    Step(
        showing("slides.two_worlds"),
        "No free lunch",
        "Every learner assumes something. k-NN assumes that near points share labels.\n"
        "Where they do, it errs on {smooth}; where they do not, it only guesses: {chance}.",
        controls=("resample",),
    ),
)
