"""One query, its k nearest rows in all the ticked columns, and their vote."""

from knngui.model.arrays import Floats
from knngui.scene.scene import Scene
from knngui.ui.panels.common.votes import score, sharing_sentence, vote_sentence
from knngui.ui.panels.data import nearest
from knngui.ui.panels.data.fitting import PUBLISHED, ask_fitted, class_styles, target_text
from knngui.ui.panels.data.pad import draw_pad
from knngui.ui.panels.data.projection import draw_map
from knngui.ui.panels.data.query import Found, Query, find
from knngui.ui.panels.view import Contents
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
    settings, data = scene.data, scene.data.dataset
    fitted, query = ask_fitted(page, settings), Query.of(settings)
    found = page.ask("data query", find, fitted, settings.rule, query) if fitted else None
    split, middle = (0.44, 0.42) if query.images else (0.6, 0.38)
    if query.images:
        main = draw_pad(page, data, query, Area(right=split))
    else:
        units = "measured in standard deviations" if settings.standardise else "in their own units"
        main = page.card("columns_card", Area(right=split), f"The columns, {units}")
    card = page.card("neighbours_card", Area(left=split, bottom=middle), "Nearest first")
    draw_map(page, fitted, found, Area(left=split, top=middle))

    answer = found and target_text(data, found.working.answer)
    page.headline("answer", "k-NN answers", answer, page.theme.colours.accent)
    if not data.regression:
        page.headline("vote", "Vote", found and score(found.working))
    if query.row is not None:
        page.headline("truth", "The row's label", target_text(data, data.target[query.row]))
    page.headline("d", "Dimensions", f"{fitted.kept.sum():,}" if fitted else None)
    if not found:
        return
    if images := found.query.images:
        nearest.draw_images(card, found, images)
        remark = _about_the_image(page, found)
    else:
        shares = nearest.shares_of(found)
        nearest.list_neighbours(card, found)
        nearest.draw_columns(main, found, shares)
        remark = _about_the_columns(page, found, shares) if page.shows("shares") else ""
    if page.shows("answer"):
        page.caption(f"{_verdict(found)}. {remark}")
        main.description = f"{answer}. {_verdict(found)}."


def _verdict(found: Found) -> str:
    working, data = found.working, found.fitted.whole
    if not data.regression:
        return vote_sentence(working, class_styles(data.classes))
    mean = "weighted mean" if working.rule.power else "mean"
    rows = counted(min(working.rule.k, len(working.index)), "nearest row")
    return f"{sharing_sentence(working)}The {mean} of the {rows} is {number(working.answer, 4)}"


def _about_the_image(page: Page, found: Found) -> str:
    working, query, data = found.working, found.query, found.fitted.whole
    if found.moved is not None:
        lead = f"Shifted, it looks the same to us, but lies {number(found.moved)} from where it was"
        if found.moved <= working.distances[0] * (1 + 1e-9):
            return f"{lead}. No row is nearer than that."
        other = target_text(data, working.targets[0])
        return f"{lead}: a row labelled {other} is nearer, at {number(working.distances[0])}."
    lead = f"Distances are over {counted(int(found.fitted.kept.sum()), 'pixel')}"
    if query.strokes:
        return f"{lead}, once the drawing is centred and scaled as the data were."
    return f"{lead}, so the neighbours need not be nearest on the map."


def _about_the_columns(page: Page, found: Found, shares: Floats) -> str:
    if not shares.any():
        return "The neighbours equal the query in every ticked column."
    if len(shares) == 1:
        return ""
    most = int(shares.argmax())
    name, share = found.fitted.ticked.columns[most].name, percent(shares[most], 0)
    lead = f"{name} makes up {share} of the distance"
    if shares[most] < _DECIDING or found.fitted.task.scaling != "none":
        return (
            f"{lead}, more than any other column."
            if (shares < shares[most]).sum() == len(shares) - 1
            else f"{lead}."
        )
    return f"{lead}, so it decides almost alone." + page.hint(
        " Standardise to give the others a say."
    )
