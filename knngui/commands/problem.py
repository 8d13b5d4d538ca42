"""What `report` and `predict` work on: all the features of a table, or a scene's data."""

from argparse import Namespace
from dataclasses import dataclass, replace
from typing import TextIO

from knngui.commands.loading import check, regression_given, rule_given, table_options
from knngui.commands.real_data import read_test_file, with_data_options
from knngui.commands.terminal import advising, notes_of, notes_on_test, progress
from knngui.files.errors import one_line
from knngui.files.opening import Opened, open_file
from knngui.files.tables.plane import dataset_of
from knngui.files.tables.reading import Reading
from knngui.model.arrays import Floats
from knngui.model.datasets.dataset import Dataset
from knngui.model.knn.rule import Rule
from knngui.model.knn.scaling import Scaler, Scaling
from knngui.model.knn.validation import Task
from knngui.scene.playground import Playground, why_optimistic
from knngui.scene.real_data import DataSettings


@dataclass(frozen=True)
class Problem:
    """A training set, the rule to use on it, and perhaps a test file."""

    dataset: Dataset
    rule: Rule
    standardise: bool
    reading: Reading | None = None
    test: Reading | None = None
    scale: Scaler | None = None
    """A scene's own scales, which were fixed when they were set."""
    held_out: Dataset | None = None
    """The labelled rows of the test file, or a scene's test rows."""
    folds: int | None = None
    """A scene's own number of folds."""
    scene_units: str = ""
    scene_scaling: Scaling = "none"
    """How the `scale` was made. Each fold makes its own so, from the other folds."""
    picked_from: int = 0

    @property
    def units(self) -> str:
        """What distance is measured in, if not in the columns' own units."""
        return "standardised" if self.standardise else self.scene_units

    @property
    def task(self) -> Task:
        data, scaled = self.dataset, self.standardise and self.scale is None
        scaling: Scaling = "standardised" if scaled else "none"
        return Task(self.measured(data.features), data.target, data.regression, scaling)

    @property
    def notes(self) -> list[str]:
        """Those on the table, and then those on the test file."""
        warnings = [why_optimistic(self.picked_from)] if self.picked_from else []
        return [*warnings, *notes_of(self.reading), *notes_on_test(self.test)]

    def tell(self, file: TextIO | None = None) -> None:
        """Print which columns were taken, and the notes."""
        for remark in [*(self.reading.remarks()[:1] if self.reading else []), *self.notes]:
            print(one_line(remark), file=file)

    def measured(self, features: Floats) -> Floats:
        """Rows (m, d) in the units of the task's points."""
        return self.scale.scaled(features) if self.scale else features


def load_problem(options: Namespace) -> Problem:
    """FILE and the test file, as the options ask."""
    check(options)
    columns = options.x, options.y, options.label, options.features, table_options(options)
    with progress("Reading"), advising():
        opened = open_file(options.file, *columns, whole=True, regression=regression_given(options))
    if reading := opened.reading:
        rule = replace(Playground().rule, **rule_given(options))
        problem = Problem(reading.dataset, rule, options.standardise, reading)
    else:
        problem = _scene(opened, options)
    if not options.test:
        return problem
    test = read_test_file(options, table_options(options), problem.dataset, problem.reading)
    return replace(problem, test=test, held_out=test.dataset)


def _scene(opened: Opened, options: Namespace) -> Problem:
    scene = with_data_options(opened, options, table_options(options)).scene
    if scene.shows_data:
        return _real_data(scene.data.but(**rule_given(options)), options)
    playground = scene.playground.but(**rule_given(options))
    data, standardised = dataset_of(playground), playground.scaling == "standardised"
    folds = None if options.test else playground.folds_in_use
    problem = Problem(
        data, playground.rule, options.standardise, folds=folds, picked_from=playground.picked_from
    )
    if not standardised and (options.standardise or not playground.units):
        return problem
    return replace(
        problem,
        standardise=standardised,
        scale=Scaler(*(each[: len(data.columns)] for each in playground.knn.scale.scaler)),
        scene_units=playground.units,
        scene_scaling=playground.scaling,
    )


def _real_data(settings: DataSettings, options: Namespace) -> Problem:
    """The scene's way to measure the error holds, unless the options ask for another."""
    ticked, standardise = settings.ticked, settings.standardise
    problem = Problem(settings.dataset.with_columns(ticked), settings.rule, standardise)
    if options.test or getattr(options, "folds", None):
        return problem
    if settings.test and settings.measure == "test":
        return replace(problem, held_out=settings.test.dataset.with_columns(ticked))
    folds = min(settings.folds, len(problem.dataset))
    return replace(problem, folds=folds) if settings.measure == "folds" and folds > 1 else problem
