"""The probe's vote: its bar of shares, and its tables of the neighbours and of each round."""

from knngui.model.knn.working import Working
from knngui.scene.playground import Playground
from knngui.ui.panels.common.classes import class_key
from knngui.ui.panels.common.neighbour_list import abridged, neighbour_list
from knngui.ui.panels.common.probe import Probe
from knngui.ui.panels.common.share_bar import HEIGHT, WIDTH, Corner, share_bar
from knngui.ui.panels.common.table import rows_that_fit
from knngui.ui.panels.common.votes import score, total_texts
from knngui.ui.plot.marks import CardTable, Hint
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.page import HINTS, Area, Page, Plot
from knngui.ui.theme import LARGE, SMALL


def draw_shares(plot: Plot, playground: Playground, probe: Probe | None) -> None:
    """The bar in the picture's upper right corner, unless the probe is there."""
    if probe is not None:
        theme, rect, (x, y) = plot.page.theme, plot.frame.rect, plot.frame.to_pixels(probe.at)[0]
        under = x > rect.right() - theme.px(WIDTH + 50) and y < rect.top() + theme.px(HEIGHT + 50)
        corner: Corner = "left" if under and x > rect.center().x() else "right"
        plot.add(share_bar(theme, probe.working, playground.classes, corner), layer="probe")


def draw_vote_card(page: Page, playground: Playground, probe: Probe | None, area: Area) -> None:
    """The bar alone, as it stands over the table of points."""
    card = page.card("vote_card", area)
    if probe is not None:
        card.add(share_bar(page.theme, probe.working, playground.classes), layer="probe")
    elif len(playground.points):
        card.add(Hint("Type a query, or point at the picture."), layer=HINTS)


def draw_probe_tables(page: Page, playground: Playground, probe: Probe | None, area: Area) -> None:
    """The tables are the layer "probe"."""
    if probe is None or not page.shows("probe"):
        card = page.card("probe_card", area)
        if page.shows("probe") and len(playground.points):
            card.add(
                Hint("Point at the picture to see who votes there. Shift-click pins the probe."),
                layer=HINTS,
            )
        return
    if area.bottom - area.top > 0.75:  # With the whole height, they can be read from farther back.
        size, split = LARGE, 0.54
    else:
        size, split = SMALL, area.bottom - page.share_of_height(HEIGHT + 14)
    listing = page.card("neighbours_card", area._replace(bottom=split), "Nearest first")
    keys = [class_key(page.theme, style) for style in playground.classes]
    room = rows_that_fit(listing, size, least=4)
    listing.add(neighbour_list(probe.working, lambda label: keys[label], room, size, by_name=False))
    card = page.card("vote_card", area._replace(top=split))
    card.add(share_bar(page.theme, probe.working, playground.classes))
    if size == LARGE:
        _count_votes(card, playground, probe.working)


def _count_votes(card: Plot, playground: Playground, working: Working) -> None:
    """The totals at the full k; then, if they tie, each further round and the winner."""
    keys = [class_key(card.page.theme, style) for style in playground.classes]
    top = card.page.theme.px(HEIGHT + 6)
    totals = total_texts(working, working.rounds[0])
    rows: list[list[Cell]] = [[keys[label], total] for label, total in totals.items()]
    if working.tied:
        room = max(4, rows_that_fit(card, LARGE, top=top) - len(rows))
        for count in abridged(working.rounds, room):
            tie = " tie" if count and len(count.leaders) > 1 else ""
            rows.append([f"k = {count.k}", score(working, count) + tie] if count else ["⋮", ""])
        rows.append([keys[working.answer], "is first" if working.by_row_order else "wins"])
    strong = [len(rows) - 1 if working.tied else 0]
    card.add(CardTable((), rows, "lr", strong, size=LARGE, top=top))
