"""One query, its k nearest rows in all the features, and their vote."""

from knngui.model.arrays import Floats
from knngui.model.knn.working import SMALL_TABLE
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


def draw(scene: Scene, page: Page) -> None:
    settings, roles, n = scene.data, scene.data.roles_in_use, len(scene.data.rows.training)
    task, query, found = ask_task(page, settings), Query.of(settings), None
    if task is not None and page.fresh("data task"):
        found = page.ask("data query", find, task, settings.rule, query)
    page.note(setup_note(settings))
    first, second, third = _areas(page, None if query.images else len(roles.features), n)
    if query.images:
        main = draw_pad(page, query, row_name(settings), first)
    else:
        title = "Each column's share of the distance"
        if settings.scaling != "none":
            title += f", {SCALED[settings.scaling]}"
        main = page.card("columns_card", first, title)
    card = page.card(
        "neighbours_card", second, "Nearest first" + ", with distances" * bool(query.images)
    )
    draw_map(page, task, found, third)
    if task is None and is_large(settings):
        card.add(Hint(f"Preparing {counted(n, 'row')}…"))

    answer = found and target_text(found.task, found.working.answer)
    page.headline("answer", "k-NN answers", answer, page.theme.colours.accent)
    if not roles.regression:
        page.headline("vote", "Vote", found and _short(score(found.working)))
    if query.row is not None:
        label = settings.columns[roles.label]
        value = label.values[settings.rows.training[query.row]]
        truth = number(value, 4) if roles.regression else label.words[int(value)]
        page.headline("truth", "The row's label", truth)
    page.headline("d", "Dimensions", f"{len(roles.features):,}")
    if not found:
        return
    if page.shows("answer") and page.shows(nearest.LAYER):
        page.working = found.working
    remark = ""
    if images := found.query.images:
        nearest.draw_images(card, found, images)
        remark = _about_the_image(found)
    elif found.shares is not None:
        nearest.list_neighbours(card, found)
        draw_columns(main, found, found.shares)
        remark = _about_the_columns(page, found, found.shares[1]) * page.shows("shares")
    if page.shows("answer"):
        page.caption(f"{_verdict(found)}. {remark}")
        main.description = f"{answer}. {_verdict(found)}."


def _areas(page: Page, columns: int | None, n: int) -> tuple[Area, Area, Area]:
    """For the query's `columns`, or else the pad, near to a square; its neighbours; and the map."""
    if columns:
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
    """A long score would make the answer beside it small. The caption has all of it."""
    first, second, *others = totals.split("–")
    return f"{first}–{second}–…" if others and len(totals) > 11 else totals


def _verdict(found: Found) -> str:
    working, data = found.working, found.task.names
    if not found.task.regression:
        # After a score, a bare number would be hard to read.
        names = (f"{data.label} {name}" if name[:1].isdigit() else name for name in data.classes)
        return vote_sentence(working, class_styles(tuple(names)))
    mean = "weighted mean" if working.rule.power else "mean"
    rows = counted(min(working.rule.k, len(working.index)), "nearest row")
    return f"{sharing_lead(working)}The {mean} of the {rows} is {number(working.answer, 4)}"


def _about_the_image(found: Found) -> str:
    nearest_at, query = found.working.distances[0], found.query
    if found.moved is None:
        lead = f"Distances are over {counted(len(query.kept), 'pixel')}"
        if query.strokes:
            return f"{lead}, once the drawing is centred and scaled as the data were."
        return f"{lead}, so the neighbours need not be nearest on the map."
    lead = f"Pixel by pixel, the shifted image is {number(found.moved)} from itself"
    if found.moved <= nearest_at * (1 + 1e-9):
        return f"{lead}, and no row is nearer."
    return f"{lead}, but only {number(nearest_at)} from another: distance knows nothing of shape."


def _about_the_columns(page: Page, found: Found, shares: Floats) -> str:
    """`shares` are those of the distances to all rows. To the voters, a deciding column's share
    is small, because they were chosen to match in it."""
    most = int(shares.argmax())
    if len(shares) == 1 or not shares.any():
        return ""
    name, share = found.task.names.columns[most], percent(shares[most], 0)
    if shares[most] < _DECIDING:
        return f"No column makes up more of the distances to all rows than {name}, with {share}."
    lead = f"{name} makes up {share} of the distances to all rows, so it all but picks the voters."
    return lead + page.hint(" Try standardising.") * (found.task.scaling == "none")
