"""A query's working as the values that JSON can hold.

The *working* is how k-NN's answer comes about: the neighbours that vote (the *voters*), their
distances and their votes. *Filled* values were missing in the query, and got a usual value instead.
"""

import math
from typing import Any

from knngui.model.knn.working import Working, WorkingRow

_LARGEST_WHOLE_P = 1e9
"""From here on, p stays a float, which is written with an exponent if it has very many digits."""


def p_as_json(p: float) -> float | str:
    """Return the distance's exponent p for JSON: "inf" for ∞, and an integer where it is whole."""
    if p == math.inf:
        return "inf"
    return int(p) if p.is_integer() and p < _LARGEST_WHOLE_P else p


def as_json(working: Working) -> dict[str, Any]:
    """Return the answer, the votes at the full k, whether they tie, filled values and voters.

    After a tie, the votes are counted again with a smaller k. "votes" is the first count, with all
    k neighbours. In regression there is no count, so it is empty.
    """
    task = working.task
    totals = working.rounds[0].totals if working.rounds else {}
    return {
        "answer": task.target_name(working.answer),
        "votes": {task.target_name(label): total for label, total in totals.items()},
        "tied": working.tied,
        "filled": {task.names.columns[place]: _value(working, place) for place in working.filled},
        "neighbours": [_neighbour(working, row) for row in working.voters()],
    }


def _value(working: Working, place: int) -> str | float:
    """Return the query's word or number in the column at this index."""
    value = float(working.query[place])
    word = working.task.word(place, value)
    return value if word is None else word


def _neighbour(working: Working, row: WorkingRow) -> dict[str, Any]:
    """Return one voter's line in its file, its distance, its label and its vote.

    Its id is added if the rows have ids, and its cosine similarity if rows are compared by angle.
    """
    task = working.task
    fields: dict[str, Any] = {"line": task.row_number(row.place)}
    if task.ids is not None:
        fields["id"] = task.row_id(row.place)
    if task.cosine:
        similarity = working.similarity(row)
        fields["similarity"] = None if math.isnan(similarity) else similarity
    # JSON has no infinity, which distances reach at a tiny p.
    distance = "inf" if math.isinf(row.distance) else row.distance
    return fields | {"distance": distance, "label": task.target_name(row.target), "vote": row.vote}
