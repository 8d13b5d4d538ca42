"""A query's working as the values that JSON can hold."""

import math
from typing import Any

from knngui.model.knn.working import Working, WorkingRow


def as_json(working: Working) -> dict[str, Any]:
    """The answer, the votes at the full k, whether they tie, the filled values, and the voters."""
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
    """The query's word or number in the column at this place."""
    value = float(working.query[place])
    word = working.task.word(place, value)
    return value if word is None else word


def _neighbour(working: Working, row: WorkingRow) -> dict[str, Any]:
    task = working.task
    found: dict[str, Any] = {"line": task.row_number(row.place)}
    if task.ids is not None:
        found["id"] = task.row_id(row.place)
    if task.cosine:
        similarity = working.similarity(row)
        found["similarity"] = None if math.isnan(similarity) else similarity
    # JSON has no infinity, which distances reach at a tiny p.
    distance = "inf" if math.isinf(row.distance) else row.distance
    return found | {"distance": distance, "label": task.target_name(row.target), "vote": row.vote}
