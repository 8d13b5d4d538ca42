"""What counts as near: Minkowski's distances, and the units of the axes."""

from knngui.scene.base import Box
from knngui.scene.built_in.scenes import example, showing
from knngui.scene.playground import Layers
from knngui.scene.points import Points
from knngui.scene.scene import Scene, Step

_THREE = Points([(1.8, 0.0), (-0.57, 1.39), (-1.26, -1.26)], [0, 1, 2])
_PENGUINS = example("penguins", layers=Layers(probe=False))


def _divided(scene: Scene) -> Scene:
    """With the points themselves divided, so that the axes show the new numbers."""
    points, camera = scene.playground.points, scene.playground.camera
    across, up = spread = points.xy.std(axis=0).tolist()
    divided = scene.playground.but(
        points=Points(points.xy / spread, points.labels),
        axes=("Bill length ÷ its spread", "Body mass ÷ its spread"),
        camera=Box(
            camera.left / across, camera.right / across, camera.bottom / up, camera.top / up
        ),
    )
    return scene.but(playground=divided)


STEPS = (
    Step(
        showing("slides.balls"),
        "One formula, many distances",
        "A gap is the difference in one coordinate, and p says how the gaps are combined.\n"
        "As p → 0, the sum just counts the gaps that are not zero.",
        question="At p = 2 this is the usual distance: the places at distance 1 form a circle.\n"
        "What does it become at p = 1, as p → ∞, and as p → 0?",
        hidden=("balls",),
        chapter="What is near?",
    ),
    Step(
        example("handful", "slides.three_ps", points=_THREE, camera=Box(-2.1, 2.1, -2.6, 2.1)),
        "Another p, another nearest point",
        "The purple shape grows from the new point until it meets its nearest neighbour.\n"
        "p sets the shape, so it can change the answer. Click to move the new point.",
        omitted=("regions",),
    ),
    Step(
        example("handful", "slides.three_ps"),
        "p shapes the regions too",
        "The same points and the same k, under three distances, give three different maps.\n"
        "To choose a distance is to choose what “alike” means.",
        omitted=("probe",),
    ),
    Step(
        _PENGUINS,
        "Millimetres against grams",
        "Masses differ by hundreds of grams, and bills by a few millimetres.\n"
        "Without scaling, mass decides who is near, and the regions are stripes.\n"
        "Judging each penguin by the others, k-NN errs on {leave_one_out_error}.",
        question="These penguins are measured in millimetres and in grams.\n"
        "What will k-NN's regions look like?",
        hidden=("regions", "leave_one_out_error"),
        omitted=("training_error", "p"),
        controls=("standardise",),
    ),
    Step(
        _divided(_PENGUINS),
        "Scaling gives each axis a say",
        "Divide each axis by its spread (the standard deviation), and bill length counts too.\n"
        "The regions follow the species, and the error is {leave_one_out_error}.",
        omitted=("training_error", "p"),
    ),
)
