"""The controls that hold rows out, so that k-NN is judged on rows that did not vote.

*Test rows* are kept aside for one last, fair measurement, whose result stays *covered* (hidden)
until k is chosen. To choose k, the other rows answer each other. With *leave-one-out*, each row is
answered by all the rest. With *folds*, they are shuffled into groups, and each group is answered by
the other groups.
"""

from knngui.scene.data import MAX_FOLDS, DataSettings
from knngui.scene.scene import Scene
from knngui.ui.controls import Choice, Command, Number, Option, Row, Section, Toggle
from knngui.ui.controls.base import part_binding
from knngui.ui.panels.common.sampling import seed_control

_USUAL_SHARE = 0.2
"""The share of test rows when the user first holds some out."""
_SHARES = tuple(step / 20 for step in range(1, 11))
"""The stops of the slider: 5% to 50%."""


def _test_rows(settings: DataSettings) -> str:
    """Return where the test rows come from: "given" by a file or a column, a "share", or "none"."""
    if settings.roles_in_use.share:  # A random fraction of the table is held out.
        return "share"
    return "given" if settings.has_test_rows else "none"


def _with_test_rows(settings: DataSettings, source: str) -> DataSettings:
    """Return the settings with test rows from this `source`, as `_test_rows` names it."""
    if source == _test_rows(settings):
        return settings
    return settings.with_share(_USUAL_SHARE if source == "share" else 0.0)


def _sources_of_test_rows(scene: Scene) -> list[Option]:
    """Return the options for the test rows. A file or a column is offered only while in use."""
    options = [Option("none", "None"), Option("share", "Hold out a share")]
    test_file = scene.data.test
    if _test_rows(scene.data) == "given":
        options.append(Option("given", test_file.name if test_file else "By the split column"))
    return options


def _with_test_uncovered(settings: DataSettings, uncovered: bool) -> DataSettings:
    """Uncover or cover the test. The list of mistakes then has other rows, so it is reset."""
    changed = settings.uncovering() if uncovered else settings.but(uncovered=None)
    return changed.but(cell=None, first_listed=0)


def _has_share(scene: Scene) -> bool:
    """Tell whether the test rows are a random share of the table."""
    return _test_rows(scene.data) == "share"


def _has_folds(scene: Scene) -> bool:
    """Tell whether the error is measured by folds, and not by leave-one-out."""
    return scene.data.measure == "folds"


TEST_ROWS = (
    Choice(
        "test_rows",
        "Test rows",
        part_binding("data", _test_rows, _with_test_rows),
        _sources_of_test_rows,
        tip="Rows that are kept aside, to judge the k that you choose",
    ),
    Number(
        "test_share",
        "Share",
        part_binding("data", lambda settings: settings.test_share, DataSettings.with_share),
        _SHARES,
        (0.001, 0.99),
        percent=True,
        tip="How much of each class is held out as test rows",
        visible=_has_share,
    ),
)

HOLDING_OUT = Section(
    "holding_out",
    "Validation and test",
    (
        Choice(
            "measure",
            "Error by",
            "data.measure",
            (Option("leave-one-out", "Leave-one-out"), Option("folds", "Folds")),
            tip="How the training rows answer each other, to choose k",
        ),
        Number(
            "folds",
            "Folds",
            "data.folds",
            range(2, 21),
            (2, MAX_FOLDS),
            tip="Into how many parts the training rows are shuffled",
            visible=_has_folds,
        ),
        *TEST_ROWS,
        Row(
            "shuffling",
            (seed_control("data.split_seed", "Picks the test rows and the folds"),),
            visible=lambda scene: _has_share(scene) or _has_folds(scene),
        ),
        Command(
            "open_test",
            "Open a test file…",
            tip="Other rows, with the same columns",
            visible=lambda scene: not _has_share(scene),
        ),
        Toggle(
            "uncover",
            "k is chosen: uncover the test",
            part_binding("data", lambda settings: settings.is_uncovered, _with_test_uncovered),
            tip="Show how this k does on the test rows",
            visible=lambda scene: scene.data.has_test_rows,
        ),
    ),
    open=True,
)
