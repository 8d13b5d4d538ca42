"""A query's working as the values that JSON can hold."""

import math
from typing import Any

from knngui.model.knn.working import Working


def as_json(working: Working) -> dict[str, Any]:
    """The answer, each class's votes at the full k, whether they tie, and the voters."""
    name_of = working.task.target_name
    totals = working.rounds[0].totals if working.rounds else {}
    neighbours = [
        {
            "line": row.name,
            # JSON has no infinity, which distances reach at a tiny p.
            "distance": "inf" if math.isinf(row.distance) else row.distance,
            "label": name_of(row.target),
            "vote": row.vote,
        }
        for row in working.voters()
    ]
    return {
        "answer": name_of(working.answer),
        "votes": {name_of(label): total for label, total in totals.items()},
        "tied": working.tied,
        "neighbours": neighbours,
    }
