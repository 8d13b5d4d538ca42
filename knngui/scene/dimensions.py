"""The rows on which the view "Dimensions" tries k-NN."""

import numpy as np

from knngui.model.data.noise import Noisy, sampled_rows, steps
from knngui.model.knn.holding_out import Setup
from knngui.model.knn.scaling import Scaler
from knngui.scene.data import DataSettings
from knngui.table.roles import Roles
from knngui.table.table import Table, number_column


def added_on_show(settings: DataSettings) -> int:
    """How many columns are added to the real ones: the step that is nearest to the setting."""
    every_step = steps(len(settings.roles_in_use.features))
    return min(every_step, key=lambda step: abs(step - settings.added))


def noisy_setup(settings: DataSettings) -> Setup:
    """The rows with the columns on show. The real columns are still in their own units.

    With the cosine they are measured already, since the noise has no part in a row's length.
    """
    whole, added = settings.setup, added_on_show(settings)
    if added == 0:
        return whole
    task = whole.task
    rows = sampled_rows(len(task), np.random.default_rng(settings.seed))
    noisy = Noisy.of(task, settings.spread, settings.seed)
    if task.cosine:
        task = task.but(points=task.measured(task.points), scaling="none", cosine=False)
    d = noisy.dimensions(added)
    real, noise = min(d, noisy.columns), noisy.points(added)[:, noisy.columns :]
    extra = noise.shape[1]
    names = task.names._replace(
        columns=task.names.columns[:real] + _noise_names(extra),
        words=task.names.words[:real] + ((),) * extra,
    )
    # The noise is sized to suit the scaled columns, so it must not be scaled again.
    zero, unit = task.scales
    scales = Scaler(np.append(zero[:real], np.zeros(extra)), np.append(unit[:real], np.ones(extra)))
    shown = task.with_rows(rows).but(
        points=np.hstack([task.filled(task.points[rows])[:, :real], noise]),
        words=tuple(place for place in task.words if place < real),
        names=names,
        given_scales=scales if task.is_scaled else None,
    )
    return Setup(shown, settings.rule)


def noisy_table(settings: DataSettings) -> tuple[Table, Roles]:
    """The table and the roles by which a query for `noisy_setup` is read."""
    table, roles, added = settings.table, settings.roles_in_use, added_on_show(settings)
    if added <= 0:
        return table, roles.but(features=roles.features[: len(roles.features) + added])
    zeros, first = np.zeros(len(table)), len(table.columns)
    noise = [number_column(name, zeros) for name in _noise_names(added)]
    wider = Table(table.name, [*table.columns, *noise], table.lines, table.encoding)
    return wider, roles.but(features=(*roles.features, *range(first, first + added)))


def _noise_names(count: int) -> tuple[str, ...]:
    return tuple(f"noise {at + 1}" for at in range(count))
