"""Draw the vote at the probe: a bar of the classes' shares, the neighbours, and the totals.

The *probe* is the place that k-NN is asked about, and its *working* is the record of the vote. If
the vote ties, k-NN counts again with a smaller k, and each count is a *round*. A class's *share* is
its fraction of all the votes. A *card* is a plot with no axes.
"""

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

_CLEARANCE = 50
"""The bar moves away when the probe comes within this many pixels of it."""


def draw_shares(plot: Plot, playground: Playground, probe: Probe | None) -> None:
    """Draw the bar of shares in the upper right corner, or on the left if the probe is there."""
    if probe is None:
        return
    theme = plot.page.theme
    rect = plot.frame.rect
    x, y = plot.frame.to_pixels(probe.at)[0]
    bar_left = rect.right() - theme.px(WIDTH + _CLEARANCE)
    bar_bottom = rect.top() + theme.px(HEIGHT + _CLEARANCE)
    is_in_the_way = x > bar_left and y < bar_bottom and x > rect.center().x()
    corner: Corner = "left" if is_in_the_way else "right"
    plot.add(share_bar(theme, probe.working, playground.classes, corner), layer="probe")


def draw_vote_card(page: Page, playground: Playground, probe: Probe | None, area: Area) -> None:
    """Draw the bar of shares on a card of its own, which stands over the table of points."""
    card = page.card("vote_card", area)
    if probe is not None:
        card.add(share_bar(page.theme, probe.working, playground.classes), layer="probe")
    elif len(playground.points):
        card.add(Hint("Type a query, or point at the picture."), layer=HINTS)


def draw_probe_tables(page: Page, playground: Playground, probe: Probe | None, area: Area) -> None:
    """Draw the list of the probe's neighbours, and their vote under it.

    A lesson hides both by the layer "probe".
    """
    if probe is None or not page.shows("probe"):
        card = page.card("probe_card", area)
        if page.shows("probe") and len(playground.points):
            card.add(
                Hint("Point at the picture to see who votes there. Shift-click pins the probe."),
                layer=HINTS,
            )
        return
    if area.bottom - area.top > 0.75:  # With the whole height, they can be read from farther back.
        size = LARGE
        split = 0.54
    else:
        size = SMALL
        split = area.bottom - page.share_of_height(HEIGHT + 14)  # The bar, and room around it.
    listing = page.card("neighbours_card", area._replace(bottom=split), "Nearest first")
    keys = [class_key(page.theme, style) for style in playground.classes]
    room = rows_that_fit(listing, size, least=4)
    listing.add(neighbour_list(probe.working, lambda label: keys[label], room, size, by_name=False))
    card = page.card("vote_card", area._replace(top=split))
    card.add(share_bar(page.theme, probe.working, playground.classes))
    if size == LARGE:
        _count_votes(card, playground, probe.working)


def _count_votes(card: Plot, playground: Playground, working: Working) -> None:
    """List each class's total at the full k. If they tie, list the rounds and the winner too."""
    keys = [class_key(card.page.theme, style) for style in playground.classes]
    top = card.page.theme.px(HEIGHT + 6)
    totals = total_texts(working, working.rounds[0])
    rows: list[list[Cell]] = [[keys[label], total] for label, total in totals.items()]
    if working.tied:
        room = max(4, rows_that_fit(card, LARGE, top=top) - len(rows))
        for count in abridged(working.rounds, room):
            if count:
                tie = " tie" if len(count.leaders) > 1 else ""
                rows.append([f"k = {count.k}", score(working, count) + tie])
            else:  # Rounds are left out here, for lack of room.
                rows.append(["⋮", ""])
        # `by_row_order` means that no round broke the tie, so the order of the points decided.
        rows.append([keys[working.answer], "is first" if working.by_row_order else "wins"])
    # The winner's row is in bold: the last one after a tie, and otherwise the first.
    strong = [len(rows) - 1 if working.tied else 0]
    card.add(CardTable((), rows, align="lr", strong=strong, size=LARGE, top=top))
