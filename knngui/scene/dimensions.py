"""The rows on which the view "Dimensions" tries k-NN.

The view adds columns of random noise to a real table, to show how they harm k-NN. A negative number
of added columns means that real columns are left out: −3 leaves out the last three.

A task is the training rows with their labels. It may scale a value x to (x − centre) / unit, so
that columns count alike. If it uses the cosine, each row is then scaled to length 1.
"""

import numpy as np

from knngui.model.data.noise import Noisy, sampled_rows, steps
from knngui.model.knn.holding_out import Setup
from knngui.model.knn.scaling import Scaler
from knngui.scene.data import DataSettings
from knngui.table.roles import Roles
from knngui.table.table import Table, number_column


def added_on_show(settings: DataSettings) -> int:
    """Return how many columns are added: of the counts on offer, the nearest to the setting."""
    every_step = steps(len(settings.roles_in_use.features))
    return min(every_step, key=lambda step: abs(step - settings.added))


def noisy_setup(settings: DataSettings) -> Setup:
    """Return the rule, and a sample of the rows with the real and noise columns on show.

    The real columns are not scaled yet, except with the cosine. Then they are scaled here, before
    the noise is added, because the noise must not count in a row's length.
    """
    without_noise = settings.setup
    added = added_on_show(settings)
    if added == 0:
        return without_noise
    task = without_noise.task
    rows = sampled_rows(len(task), np.random.default_rng(settings.seed))
    noisy = Noisy.of(task, settings.spread, settings.seed)
    if task.cosine:
        task = task.but(points=task.measured(task.points), scaling="none", cosine=False)

    # Take the real columns that stay, with missing values filled in, and then the noise.
    # `noisy.columns` counts the real columns, and `noisy.dimensions` all those on show.
    real_count = min(noisy.dimensions(added), noisy.columns)
    real_columns = task.filled(task.points[rows])[:, :real_count]
    noise_columns = noisy.points(added)[:, noisy.columns :]
    noise_count = noise_columns.shape[1]
    # A column such as "colour" holds words, and `names.words` lists them for each column.
    no_words = ((),) * noise_count  # A column of numbers has an empty tuple of words.
    names = task.names._replace(
        columns=task.names.columns[:real_count] + _noise_names(noise_count),
        words=task.names.words[:real_count] + no_words,
    )
    # The noise is sized to suit the scaled columns, so it must not be scaled again.
    centres, units = task.scales
    scales = Scaler(
        np.append(centres[:real_count], np.zeros(noise_count)),
        np.append(units[:real_count], np.ones(noise_count)),
    )
    shown = task.with_rows(rows).but(
        points=np.hstack([real_columns, noise_columns]),
        # `task.words` has the indices of the columns that hold words.
        words=tuple(place for place in task.words if place < real_count),
        names=names,
        given_scales=scales if task.is_scaled else None,
    )
    return Setup(shown, settings.rule)


def noisy_table(settings: DataSettings) -> tuple[Table, Roles]:
    """Return the table and the roles by which a query for `noisy_setup` is read.

    The roles say which columns are features. Only the names and kinds of the noise columns matter
    for reading, so they hold zeros.
    """
    table, roles = settings.table, settings.roles_in_use
    added = added_on_show(settings)
    if added <= 0:  # Adding a negative number drops that many features from the end.
        return table, roles.but(features=roles.features[: len(roles.features) + added])
    zeros = np.zeros(len(table))
    noise = [number_column(name, zeros) for name in _noise_names(added)]
    wider = Table(table.name, [*table.columns, *noise], table.lines, table.encoding)
    noise_places = range(len(table.columns), len(table.columns) + added)
    return wider, roles.but(features=(*roles.features, *noise_places))


def _noise_names(count: int) -> tuple[str, ...]:
    return tuple(f"noise {number}" for number in range(1, count + 1))
