"""Chooses the roles of a table's columns: as the user names them, or else by a guess.

The roles are feature, label, id (names the rows) and split (marks the test rows). A column's
*place* is its index, from 0. `test_header` holds the column names of a test file, if there is one.
"""

from collections.abc import Collection, Sequence

from knngui.files.tables.names import SURE_LABEL, label_strength
from knngui.files.tables.roles.finding import find_columns
from knngui.files.tables.roles.label import could_be_label, implies_regression, rank_labels
from knngui.files.tables.roles.reasons import reasons, usable, with_reason
from knngui.table.cells import folded, words
from knngui.table.errors import FileError, about, some
from knngui.table.roles import Roles
from knngui.table.splits import is_test_row
from knngui.table.table import Table


def choose(
    table: Table,
    features: Sequence[str] = (),
    label: str | None = None,
    regression: bool | None = None,
    id: str | None = None,
    test_header: Sequence[str] = (),
) -> Roles:
    """Return roles with the columns given by name or by number from 1, and defaults for the rest.

    `regression` says that the label is a number to predict. If it is None, the values decide.
    """
    with about(table.name):
        places = find_columns(table, [label, id, *features])
        label_place, id_place = places[:2]
        taken = tuple(place for place in places[2:] if place is not None)
        not_label = taken if id_place is None else (*taken, id_place)
        roles = choose_label(table, label_place, not_label, regression, test_header)
        return with_defaults(table, roles.but(features=taken, id=id_place))


def choose_label(
    table: Table,
    given: int | None,
    taken: Collection[int],
    regression: bool | None,
    test_header: Sequence[str] = (),
) -> Roles:
    """Return roles that have only a label, and no features yet.

    The label is the `given` column, or else one that the file declares, or else the one that the
    test file lacks, or else a guess. Unless it is given, it is none of the `taken` columns.
    """
    if given is not None:
        known = [given]
    else:
        # Some file formats say which column is the label.
        declared = [
            place for place, column in enumerate(table.columns) if column.declared == "label"
        ]
        known = [
            place for place in declared + lacking_label(table, test_header) if place not in taken
        ]
    ranked = known if known else rank_labels(table, taken, regression)
    label = ranked[0]
    # "last" marks the last column of an ARFF file. By custom that is the label, so it is no guess.
    guessed = not known and table.columns[label].declared != "last"
    # The user is told which other columns could be the label, but only if it was guessed.
    candidates = tuple(ranked[1:]) if guessed else ()
    if regression is None:
        regression = implies_regression(table.columns[label])
    return Roles(
        features=(), label=label, regression=regression, guessed=guessed, candidates=candidates
    )


def with_defaults(table: Table, roles: Roles) -> Roles:
    """Add any id and split column to the roles, and the default features if they have none."""
    # Some columns are left out by default, each for a reason such as "id" or "date".
    reason_of = reasons(table, roles)
    features = roles.features or tuple(
        place for place in usable(table, roles.label, reason_of) if place != roles.id
    )
    if not features:
        causes = some(
            [f"{table.columns[place].mention} ({why})" for place, why in reason_of.items()]
        )
        label = table.columns[roles.label].mention
        message = f"Besides the label, {label}, it has no column to use."
        if causes:
            message += f" It leaves out {causes}."
        raise FileError(message)
    if not roles.features and [folded(table.titles[place]) for place in features] == ["y", "x"]:
        features = features[::-1]  # x comes first, whatever the file's order is.

    ids = [place for place in with_reason(reason_of, "id") if place not in features]
    id_place = roles.id if roles.id is not None else next(iter(ids), None)
    splits = [
        place for place in with_reason(reason_of, "split") if place not in (*features, id_place)
    ]
    split = next((place for place in splits if _divides_the_rows(table, place)), None)
    return roles.but(features=features, id=id_place, split=split)


def _divides_the_rows(table: Table, place: int) -> bool:
    """Tell whether a split column gives both some training rows and some test rows."""
    return 0 < int(is_test_row(table.columns[place]).sum()) < len(table)


def lacking_label(table: Table, test_header: Sequence[str]) -> list[int]:
    """Return the place of the one column that a test file lacks, in a list, or an empty list.

    If training has "age,fare,died" and the test file has "age,fare", the label is "died". That does
    not hold if another column has a name that suggests the label more strongly, such as "label".
    """
    test_names = {tuple(words(name)) for name in test_header if name}
    training_names = {tuple(words(title)) for title in table.titles}
    if not test_names or not test_names.issubset(training_names):
        return []
    lacking = []
    for place, column in enumerate(table.columns):
        is_lacking = column.name and tuple(words(column.name)) not in test_names
        if is_lacking and could_be_label(table, place):
            lacking.append(place)
    if len(lacking) != 1:
        return []
    # A name such as "label" has at least the strength `SURE_LABEL`, and "mass" has 0.
    strongest = max(label_strength(name) for name in table.titles)
    is_outranked = strongest >= SURE_LABEL and strongest > label_strength(table.titles[lacking[0]])
    return [] if is_outranked else lacking
