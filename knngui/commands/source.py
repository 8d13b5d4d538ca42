"""Loads what `report` and `predict` work on: all the features of a table, or a scene's view.

The result is a `Setup`: the training rows (the task), the rule (k, the weights and the distance),
and the held-out rows that measure the error. Its `Source` says where the rows came from.
"""

from argparse import Namespace
from typing import NamedTuple, TextIO

from knngui.commands.arguments import UsageError
from knngui.commands.data import read_test_file, scaling_given, with_data_options
from knngui.commands.loading import load_file, rule_given, table_options
from knngui.commands.terminal import notes_of, notes_on_test
from knngui.files.destinations import Destination
from knngui.files.tables.reading import Reading
from knngui.model.knn.holding_out import HoldOut, Setup
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.scene.dimensions import noisy_table
from knngui.scene.playground import Playground, why_optimistic
from knngui.scene.scene import Scene
from knngui.scene.setups import VIEWS_WITH_DATA, setup_on_show
from knngui.table.errors import one_line
from knngui.table.roles import Roles, plain_roles
from knngui.table.table import Table, table_of


class Source(NamedTuple):
    """The origin of a command's rows: their table, and any files that were read."""

    table: Table
    roles: Roles
    """Which columns are the features and the label."""
    reading: Reading | None = None
    """FILE as it was read, with notes for the user. This is None if FILE is a saved scene."""
    test: Reading | None = None
    warning: str = ""
    to_answer: Table | None = None
    """The rows that a scene holds to be answered."""

    @property
    def notes(self) -> list[str]:
        """Any warning, then the notes on the table, and then those on the test file."""
        warnings = [self.warning] if self.warning else []
        return [*warnings, *notes_of(self.reading), *notes_on_test(self.test)]

    def tell(self, file: TextIO | None = None) -> None:
        """Print which columns were taken, and the notes."""
        # The first remark of a reading says which columns were taken.
        columns_taken = self.reading.remarks()[:1] if self.reading else []
        for remark in [*columns_taken, *self.notes]:
            print(one_line(remark), file=file)


def load_setup(options: Namespace) -> tuple[Setup, Source]:
    """Return the set-up that FILE has on show, as the options change it, and its source."""
    opened = load_file(options, (Destination.REAL_DATA,))
    opened = with_data_options(opened, options, table_options(options))
    scene, reading = opened.scene, opened.reading
    setup = setup_on_show(scene)
    if setup is None:
        raise UsageError(
            f"The view {scene.view} has no rows for k-NN to work on. "
            f"Choose another with --view: {', '.join(VIEWS_WITH_DATA)}."
        )
    task, rule, hold_out = setup
    if reading:  # FILE is a table: take the default rule, and name rows by their lines in it.
        rule = Playground().rule
        task = task.but(names=task.names._replace(row="line"))
    if not scene.shows_data:  # Real data has taken these options already.
        task, rule = _with_scaling(task, rule, options)
    _check_cosine(scene, task, options)

    source = _source_of(scene, task)
    test = None
    if options.test:
        test = read_test_file(options, table_options(options), source.table, source.roles)
        hold_out = hold_out._replace(test=test.task)
    hold_out = _with_folds(hold_out, scene, len(task), options)
    rule = rule.but(**rule_given(options))
    # Axes that were picked for separating the classes make the error look too good. A table's
    # notes say so already, but a saved scene needs a warning.
    warning = "" if reading else why_optimistic(scene.picked_from)
    return Setup(task, rule, hold_out), source._replace(reading=reading, test=test, warning=warning)


def _with_scaling(task: Task, rule: Rule, options: Namespace) -> tuple[Task, Rule]:
    """Return the task and the rule with --standardise, --min-max and --cosine applied."""
    scaling = scaling_given(options)
    if scaling and scaling != task.scaling:
        # The scales that the scene stores are for its old scaling, so they are dropped.
        task = task.but(scaling=scaling, given_scales=None)
    if options.cosine:
        return task.but(cosine=True), rule.but(p=2)
    return task, rule


def _check_cosine(scene: Scene, task: Task, options: Namespace) -> None:
    """Raise a `UsageError` if the cosine is in use, and cannot work with the data or options.

    The cosine compares the directions of rows. It scales each row to length 1, and then uses the
    usual distance, which has p = 2.
    """
    if task.cosine and options.p not in (None, 2):
        raise UsageError("The scene uses the cosine, so it goes with no other -p than 2.")
    # `task.words` has the indices of the features that hold words, such as "red", and no numbers.
    if task.cosine and len(task.words) == task.points.shape[1]:
        raise UsageError("The cosine needs numbers, and every feature holds words.")
    if scene.view == "data.dimensions":
        # This view scales its rows to length 1 before it adds columns of noise. So its task has no
        # cosine of its own, and cannot scale other rows in the same way.
        is_scaled_already = scene.data.cosine and not task.cosine
        if is_scaled_already and (options.command == "predict" or options.test):
            raise UsageError("With the cosine, Dimensions answers no other rows. Add --view data.")


def _source_of(scene: Scene, task: Task) -> Source:
    """Return the table and the roles by which a query or a test file for the view is read."""
    if scene.view == "data.dimensions":  # This view adds columns of noise to the table.
        table, roles = noisy_table(scene.data)
        return Source(table, roles)
    if scene.shows_data:  # The Real data panel has a table. Other views have only points.
        return Source(scene.data.table, scene.data.roles_in_use, to_answer=scene.data.to_answer)
    table = _table_of(task)
    return Source(table, plain_roles(table))


def _with_folds(hold_out: HoldOut, scene: Scene, n: int, options: Namespace) -> HoldOut:
    """Return the way of holding out n training rows, with --folds and --seed applied."""
    if folds := options.folds:
        if folds > n:
            raise UsageError(f"There are {n:,} points, too few for {folds:,} folds.")
        # Folds are parts of the rows, each answered by the others. They replace a validation set.
        seed = scene.data.split_seed if scene.shows_data else 0
        hold_out = hold_out._replace(folds=folds, seed=seed, validation=None)
    if options.seed is not None:
        hold_out = hold_out._replace(seed=options.seed)
    return hold_out


def _table_of(task: Task) -> Table:
    """Return a view's points as a table, by whose columns a query or a test file can be read."""
    names = task.names
    classes = () if task.regression else names.classes
    return table_of(
        "", task.points, task.targets, names.columns, names.label, classes, task.numbers
    )
