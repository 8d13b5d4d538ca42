"""The view Neighbours shows one query, its k nearest rows in all the features, and their vote.

The student sees the query (an image to draw over, or a table of its columns), a list of its
neighbours, and a flat map of all rows. This teaches that k-NN works in any number of dimensions,
and that one column with large values can decide the distance alone.

The *working* is the record of the neighbours that vote (the *voters*). A column's *share* is the
fraction of the distance that comes from it.
"""

from knngui.model.arrays import Floats
from knngui.model.knn.working import SMALL_TABLE
from knngui.scene.data import DataSettings
from knngui.scene.scene import Scene
from knngui.ui.panels.common.votes import score, sharing_lead, vote_sentence
from knngui.ui.panels.data import nearest
from knngui.ui.panels.data.fitting import (
    PUBLISHED,
    SCALED,
    ask_task,
    class_styles,
    is_large,
    is_narrow,
    setup_note,
    target_text,
)
from knngui.ui.panels.data.pad import draw_pad
from knngui.ui.panels.data.projection import draw_map
from knngui.ui.panels.data.query import Found, Query, find
from knngui.ui.panels.data.query_columns import draw_columns
from knngui.ui.panels.data.query_fields import row_name
from knngui.ui.panels.view import Contents
from knngui.ui.plot.marks import Hint
from knngui.ui.plot.page import Area, Page
from knngui.ui.theme.numbers import counted, number, percent

CONTENTS = Contents(
    plots={
        "pad": "Drawing pad",
        "columns_card": "Columns of the query",
        "neighbours_card": "Nearest rows",
        "map": "Map of the rows",
    },
    layers={"neighbours": "Neighbours", "shares": "Each column's share of the distance"},
    headlines={"answer": "Answer", "vote": "Vote", "truth": "The row's own label", "d": "d"},
    published={**PUBLISHED, "variance": "Share of the variance on the map"},
)

_DECIDING = 0.75
"""A column with this share of the distance leaves the others little say."""
_LONGEST_SCORE = 11
"""A score with more characters than this is cut short in the headline."""
_ROUNDING = 1e-9
"""Two distances count as equal if they differ by less than this share."""


def draw(scene: Scene, page: Page) -> None:
    """Draw the query, its neighbours and the map, and say what k-NN answers."""
    settings = scene.data
    roles = scene.data.roles_in_use
    n = len(scene.data.rows.training)
    task = ask_task(page, settings)
    query = Query.of(settings)
    found = None
    if task is not None and page.fresh("data task"):
        # This runs in the background. `found` is None until the first answer comes.
        found = page.ask("data query", find, task, settings.rule, query)
    page.note(setup_note(settings))
    query_area, list_area, map_area = _areas(page, None if query.images else len(roles.features), n)
    if query.images:  # The table's rows are shown as images.
        query_card = draw_pad(page, query, row_name(settings), query_area)
    else:
        title = "Each column's share of the distance"
        if settings.scaling != "none":
            title += f", {SCALED[settings.scaling]}"
        query_card = page.card("columns_card", query_area, title)
    list_title = "Nearest first, with distances" if query.images else "Nearest first"
    list_card = page.card("neighbours_card", list_area, list_title)
    draw_map(page, task, found, map_area)
    if task is None and is_large(settings):
        list_card.add(Hint(f"Preparing {counted(n, 'row')}…"))

    answer = target_text(found.task, found.working.answer) if found else None
    page.headline("answer", "k-NN answers", answer, page.theme.colours.accent)
    if not roles.regression:
        page.headline("vote", "Vote", _short(score(found.working)) if found else None)
    if query.row is not None:  # The query is a training row, and was not drawn or typed.
        page.headline("truth", "The row's label", _true_label(settings, query.row))
    page.headline("d", "Dimensions", f"{len(roles.features):,}")
    if not found:
        return
    if page.shows("answer") and page.shows(nearest.LAYER):
        page.working = found.working  # The button that copies the working reads it here.
    remark = ""
    if images := found.query.images:
        nearest.draw_images(list_card, found, images)
        remark = _about_the_image(found)
    elif found.shares is not None:
        nearest.list_neighbours(list_card, found)
        draw_columns(query_card, found, found.shares)
        if page.shows("shares"):
            _, shares_to_all_rows = found.shares
            remark = _about_the_columns(page, found, shares_to_all_rows)
    if page.shows("answer"):
        page.caption(f"{_verdict(found)}. {remark}")
        query_card.description = f"{answer}. {_verdict(found)}."


def _true_label(settings: DataSettings, row: int) -> str:
    """Return a training row's own label as text: its class, or in regression its number."""
    roles = settings.roles_in_use
    label = settings.columns[roles.label]
    value = label.values[settings.rows.training[row]]
    return number(value, 4) if roles.regression else label.words[int(value)]


def _areas(page: Page, columns: int | None, n: int) -> tuple[Area, Area, Area]:
    """Return the areas of the query, of its neighbours and of the map.

    `columns` is how many columns the query's table lists. It is None for an image, whose drawing
    pad gets an area that is nearly square. `n` is the number of training rows.
    """
    if columns:
        # The table needs 26 pixels for each line, and 70 more.
        height = page.share_of_height(26 * columns + 70)
        if n <= SMALL_TABLE:  # Every row is listed, so the list gets the whole height.
            split = min(height, 0.6)
            return Area(right=0.62, bottom=split), Area(left=0.62), Area(right=0.62, top=split)
        if height < 0.45 or is_narrow(page):
            split = min(height, 0.56)
            return Area(bottom=split), Area(top=split, right=0.44), Area(left=0.44, top=split)
        return Area(right=0.6), Area(left=0.6, bottom=0.38), Area(left=0.6, top=0.38)
    if is_narrow(page):
        return Area(right=0.48, bottom=0.64), Area(top=0.64), Area(left=0.48, bottom=0.64)
    return Area(right=0.44), Area(left=0.44, bottom=0.42), Area(left=0.44, top=0.42)


def _short(totals: str) -> str:
    """Cut a long score, such as "12–10–9–8–3–1", after its first two totals.

    A long score would make the answer beside it small. The caption has all of it.
    """
    first, second, *others = totals.split("–")
    return f"{first}–{second}–…" if others and len(totals) > _LONGEST_SCORE else totals


def _verdict(found: Found) -> str:
    """Return a sentence, with no full stop, on how the neighbours reach their answer."""
    working = found.working
    task_names = found.task.names
    if not found.task.regression:
        # A class that is called by a number gets the label's name before it, because "3–2: digit 7"
        # is easier to read than "3–2: 7".
        names = (
            f"{task_names.label} {name}" if name[:1].isdigit() else name
            for name in task_names.classes
        )
        return vote_sentence(working, class_styles(tuple(names)))
    mean = "weighted mean" if working.rule.power else "mean"  # `power` is 0 for equal votes.
    rows = counted(min(working.rule.k, len(working.index)), "nearest row")
    return f"{sharing_lead(working)}The {mean} of the {rows} is {number(working.answer, 4)}"


def _about_the_image(found: Found) -> str:
    """Return a sentence on what distance means for this image, or on what a shift did to it."""
    least_distance = found.working.distances[0]
    query = found.query
    # `moved` is the distance from the shifted image to the original, or None if there is no shift.
    if found.moved is None:
        pixels_in_use = len(query.kept)
        lead = f"Distances are over {counted(pixels_in_use, 'pixel')}"
        if query.strokes:  # The user has drawn the query.
            return f"{lead}, once the drawing is centred and scaled as the data were."
        return f"{lead}, so the neighbours need not be nearest on the map."
    lead = f"Pixel by pixel, the shifted image is {number(found.moved)} from itself"
    if found.moved <= least_distance * (1 + _ROUNDING):
        return f"{lead}, and no row is nearer."
    return (
        f"{lead}, but only {number(least_distance)} from another: distance knows nothing of shape."
    )


def _about_the_columns(page: Page, found: Found, shares: Floats) -> str:
    """Return a sentence on the column that makes up most of the distance.

    `shares` are those of the distances to all rows. The distances to the voters would mislead: a
    deciding column adds little to them, because the voters were chosen for being near in it.
    """
    largest = int(shares.argmax())
    if len(shares) == 1 or not shares.any():
        return ""
    name = found.task.names.columns[largest]
    share = percent(shares[largest], 0)
    if shares[largest] < _DECIDING:
        return f"No column makes up more of the distances to all rows than {name}, with {share}."
    lead = f"{name} makes up {share} of the distances to all rows, so it all but picks the voters."
    if found.task.scaling == "none":
        return lead + page.hint(" Try standardising.")
    return lead
