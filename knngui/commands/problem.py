"""What `report` and `predict` work on: all the features of a table, or a scene's points."""

from argparse import Namespace
from dataclasses import dataclass, replace
from typing import TextIO

from knngui.commands.arguments import UsageError
from knngui.commands.loading import check, load, rule_given, table_options
from knngui.commands.terminal import advising, notes_of, progress
from knngui.files.errors import one_line
from knngui.files.scenes import is_scene
from knngui.files.tables.choice import choose
from knngui.files.tables.plane import choose_plane, dataset_of
from knngui.files.tables.queries import read_test
from knngui.files.tables.reading import Reading, read_dataset
from knngui.files.tables.table import read_table
from knngui.model.arrays import Floats
from knngui.model.datasets.dataset import Dataset
from knngui.model.knn.rule import Rule
from knngui.model.knn.scaling import Scaling
from knngui.model.knn.validation import Task
from knngui.scene.knn import Scale
from knngui.scene.playground import Playground


@dataclass(frozen=True)
class Problem:
    """A training set, the rule to use on it, and perhaps a test file."""

    dataset: Dataset
    rule: Rule
    standardise: bool
    reading: Reading | None = None
    test: Reading | None = None
    scale: Scale | None = None
    """A scene's own scales, which were fixed when they were set."""

    @property
    def task(self) -> Task:
        data, scaled = self.dataset, self.standardise and self.scale is None
        scaling: Scaling = "standardised" if scaled else "none"
        return Task(self.measured(data.features), data.target, data.regression, scaling)

    @property
    def notes(self) -> list[str]:
        """Those on the table, and then those on the test file."""
        name = self.test.table.name if self.test else ""
        return [*notes_of(self.reading), *(f"{name}: {note}" for note in notes_of(self.test))]

    def tell(self, file: TextIO | None = None) -> None:
        """Print which columns were taken, and the notes."""
        for remark in [*(self.reading.remarks()[:1] if self.reading else []), *self.notes]:
            print(one_line(remark), file=file)

    def measured(self, features: Floats) -> Floats:
        """Rows (m, d) in the units of the task's points."""
        return self.scale.measured(features) if self.scale else features


def load_problem(options: Namespace) -> Problem:
    """FILE and the test file, as the options ask."""
    check(options)
    if options.test_sheet and not options.test:
        raise UsageError("--test-sheet needs a test file, given with --test.")
    problem = _scene(options) if is_scene(options.file) else _table(options)
    if not options.test:
        return problem
    with progress("Reading the test file"), advising():
        given = problem.reading.table.options if problem.reading else table_options(options)
        table = read_table(options.test, given._replace(sheet=options.test_sheet or ""))
        return replace(problem, test=read_test(table, problem.dataset, problem.reading))


def _scene(options: Namespace) -> Problem:
    playground = load(Namespace(**vars(options) | {"standardise": False})).scene.playground
    standardise = options.standardise or playground.scale is not None
    return Problem(dataset_of(playground), playground.rule, standardise, scale=playground.scale)


def _table(options: Namespace) -> Problem:
    regression = options.regression or (False if options.labels == "keep" else None)
    with progress("Reading"), advising():
        table = read_table(options.file, table_options(options))
        if options.x is None and options.y is None:
            choice = choose(table, options.features, options.label, regression)
        else:
            choice = choose_plane(table, options.x, options.y, options.label, (), regression)
        reading = read_dataset(table, choice)
    rule = replace(Playground().rule, **rule_given(options))
    return Problem(reading.dataset, rule, options.standardise, reading)
