"""The edits that change what a table's columns are used for, which is called their role.

A *feature* is an input of k-NN, the *label* is what it predicts, an *id* names the rows, and
the *split* marks the test rows. A column's *place* is its index, and its *kind* is number, word
or date.

Each edit returns new settings, or refuses by raising ValueError with a reason for the user.
"""

from collections.abc import Collection
from typing import Literal

from knngui.scene.data import DataSettings
from knngui.table.column import Kind
from knngui.table.roles import Roles
from knngui.table.splits import is_split

Role = Literal["feature", "label", "id", "split", "unused"]


def role_of(roles: Roles, place: int) -> Role:
    """Return what the column at this place is used for."""
    if place == roles.label:
        return "label"
    if place == roles.id:
        return "id"
    if place == roles.split:
        return "split"
    return "feature" if place in roles.features else "unused"


def with_role(settings: DataSettings, places: Collection[int], role: Role) -> DataSettings:
    """Give some columns a role. Only one column can be the label, the id or the split."""
    if role == "label":
        return with_label(settings, min(places))
    before = settings.roles_in_use
    # The label keeps its role, because a table must always have one.
    chosen = set(places) - {before.label}
    if not chosen:
        raise ValueError("a table needs a label. Make another column the label first.")
    roles = _without(before, chosen)
    if role == "feature":
        roles = roles.but(features=tuple(sorted({*roles.features, *chosen})))
    elif role == "id":
        roles = roles.but(id=min(chosen))
    elif role == "split":
        return _with_split(settings, roles, min(chosen))
    return settings.with_roles(roles)


def _without(roles: Roles, places: set[int]) -> Roles:
    """Return the roles in which the columns at these places are unused."""
    return roles.but(
        features=tuple(place for place in roles.features if place not in places),
        id=None if roles.id in places else roles.id,
        split=None if roles.split in places else roles.split,
    )


def _with_split(settings: DataSettings, roles: Roles, place: int) -> DataSettings:
    """Let the column at this place mark the test rows, instead of any test file."""
    column = settings.columns[place]
    if not is_split(column):
        raise ValueError(
            f"{column.mention} cannot split the rows. Such a column holds the words train and "
            "test, or is called is_train or is_test and holds true and false."
        )
    return settings.but(test=None).with_roles(roles.but(split=place))


def with_label(settings: DataSettings, place: int) -> DataSettings:
    """Predict another column.

    The columns that the user has ticked or unticked stay so. The others are suggested anew,
    because a copy of the old label may be a good feature for the new one.
    """
    # These are imported late, so that the app starts without loading the reader of tables.
    from knngui.files.tables.roles.label import implies_regression
    from knngui.files.tables.roles.reasons import reasons, usable

    def suggested(roles: Roles) -> set[int]:
        """Return the places of the features that the app would choose by itself."""
        return set(usable(settings.table, roles.label, reasons(settings.table, roles)))

    before = settings.roles_in_use
    roles = before.but(guessed=False, candidates=())  # The label is no longer the app's guess.
    if place == before.label:
        return settings.with_roles(roles)
    regression = implies_regression(settings.columns[place])
    roles = _without(roles, {place}).but(label=place, regression=regression)
    ticked = set(before.features)
    usual = suggested(before)
    added_by_user = ticked - usual
    removed_by_user = usual - ticked
    # `roles.others` are the columns with another role, such as the label and the id.
    features = (suggested(roles) | added_by_user) - removed_by_user - set(roles.others)
    if not features:  # k-NN needs at least one, so the old label becomes a feature.
        features = {before.label}
    return settings.with_roles(roles.but(features=tuple(sorted(features))))


def may_be_a_number(settings: DataSettings) -> bool:
    """Tell whether the label has numbers that could be predicted."""
    label = settings.table.columns[settings.roles_in_use.label]
    # A column of words qualifies if some of them can be read as numbers. `given` counts those.
    return label.kind != "word" or label.as_kind("number").given > 0


def with_task(settings: DataSettings, regression: bool) -> DataSettings:
    """Treat the label as a number to predict (`regression`), or as classes."""
    roles = settings.roles_in_use
    if regression and not may_be_a_number(settings):
        label = settings.columns[roles.label]
        raise ValueError(f"there are no numbers in {label.mention}, so it holds classes.")
    return settings.with_roles(roles.but(regression=regression))


def with_kind(settings: DataSettings, places: Collection[int], kind: Kind) -> DataSettings:
    """Read some columns as another kind. For the label alone, this sets what is predicted."""
    roles = settings.roles_in_use
    kinds = dict(settings.roles_in_use.kinds)
    if set(places) == {roles.label} and kind != "date":
        return with_task(settings, kind == "number")
    for place in places:
        column = settings.table.columns[place]
        # Refuse if the column has values, but none of them can be read as this kind.
        if column.given and not column.as_kind(kind).given:
            raise ValueError(f"there are no {kind}s in {column.mention}.")
        # `kinds` lists only the columns whose kind differs from the one that the file suggests.
        kinds.pop(place, None)
        if kind != column.kind:
            kinds[place] = kind
    return settings.with_roles(roles.but(kinds=tuple(sorted(kinds.items()))))


def with_gaps_skipped(settings: DataSettings, skip: bool) -> DataSettings:
    """Skip the rows that have a gap (a missing value), or else fill the gaps."""
    return settings.with_roles(settings.roles_in_use.but(skip_gaps=skip))
