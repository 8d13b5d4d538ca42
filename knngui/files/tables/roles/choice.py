"""The roles of a table's columns: as the user names them, or else as suggested."""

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
    """The columns given by name or by number from 1, and the defaults for the others.

    With no word on `regression`, the label's values decide.
    """
    with about(table.name):
        at_label, at_id, *given = find_columns(table, [label, id, *features])
        taken = tuple(at for at in given if at is not None)
        not_label = taken if at_id is None else (*taken, at_id)
        roles = choose_label(table, at_label, not_label, regression, test_header)
        return with_defaults(table, roles.but(features=taken, id=at_id))


def choose_label(
    table: Table,
    given: int | None,
    taken: Collection[int],
    regression: bool | None,
    test_header: Sequence[str] = (),
) -> Roles:
    """Roles with only a label: one that is given, declared, lacking in a test file or guessed."""
    declared = [at for at, each in enumerate(table.columns) if each.declared == "label"]
    known = [given] if given is not None else declared + lacking_label(table, test_header)
    known = [at for at in known if at == given or at not in taken]
    label, *candidates = known[:1] or rank_labels(table, taken, regression)
    guessed = not known and table.columns[label].declared != "last"
    if regression is None:
        regression = implies_regression(table.columns[label])
    return Roles((), label, regression, guessed=guessed, candidates=tuple(candidates) * guessed)


def with_defaults(table: Table, roles: Roles) -> Roles:
    """The roles with any id and split column, and with the default features if they have none."""
    found = reasons(table, roles)
    features = roles.features or tuple(
        at for at in usable(table, roles.label, found) if at != roles.id
    )
    if not features:
        causes = some([f"{table.columns[at].mention} ({why})" for at, why in found.items()])
        raise FileError(
            f"Besides the label, {table.columns[roles.label].mention}, it has no column to use. "
            + f"It leaves out {causes}." * bool(causes)
        )
    if not roles.features and [folded(table.titles[at]) for at in features] == ["y", "x"]:
        features = features[::-1]
    ids = [at for at in with_reason(found, "id") if at not in features]
    at_id = roles.id if roles.id is not None else next(iter(ids), None)
    splits = [at for at in with_reason(found, "split") if at not in (*features, at_id)]
    split = next((at for at in splits if _parts_the_rows(table, at)), None)
    return roles.but(features=features, id=at_id, split=split)


def _parts_the_rows(table: Table, at: int) -> bool:
    return 0 < int(is_test_row(table.columns[at]).sum()) < len(table)


def lacking_label(table: Table, test_header: Sequence[str]) -> list[int]:
    """The one column that a test file lacks, unless another is more surely the label."""
    there = {tuple(words(name)) for name in test_header if name}
    lacking = [
        at
        for at, column in enumerate(table.columns)
        if there and column.name and tuple(words(column.name)) not in there
        if could_be_label(table, at)
    ]
    has_others = not there <= {tuple(words(title)) for title in table.titles}
    if len(lacking) != 1 or has_others:
        return []
    strongest = max(label_strength(name) for name in table.titles)
    is_outranked = strongest >= SURE_LABEL and strongest > label_strength(table.titles[lacking[0]])
    return [] if is_outranked else lacking
