"""A lesson's picture of why 1-NN errs just where two tosses of one coin differ.

x can only be one of a few *sites*, and each site has a coin that gives the label. For each site,
the student sees the toss of a new point, the toss of its nearest neighbour, and the outcome.

θ (`theta`) is a coin's chance of heads. The *risk* is the chance of a wrong answer on a new point.
"""

import numpy as np

from knngui.scene.bayes import MAX_ROUNDS
from knngui.scene.scene import Scene
from knngui.ui.panels.bayes.twice.charts import THETA, add_coins, coin_legend
from knngui.ui.panels.common.sampling import resample_button
from knngui.ui.panels.view import Contents, View
from knngui.ui.plot.marks import Bars, Text
from knngui.ui.plot.page import WHOLE, Page
from knngui.ui.theme.numbers import percent

_NAMES = 0.22
"""The share of the width that the rows' names take."""


def draw(scene: Scene, page: Page) -> None:
    """Draw a column for each site, with the last new point that was drawn there."""
    coins = scene.bayes.coins
    colours = page.theme.colours
    sites = coins.distribution()
    card = page.card("sites_card", WHOLE)
    # A simulation in which each round adds a training point, and then asks 1-NN about a new point.
    run = sites.run(MAX_ROUNDS, coins.seed)
    width, height = card.frame.width, card.frame.height
    heading_y, coin_y, new_y, neighbour_y, verdict_y = height * np.array(
        [0.08, 0.16, 0.4, 0.6, 0.88]
    )
    names = {new_y: "New point", neighbour_y: "Its nearest\nneighbour", verdict_y: "So 1-NN is"}
    card.add(
        *(Text((0, y), name, size=24, bold=True, anchor=(0, 0.5)) for y, name in names.items())
    )
    # The width of one site's column, in pixels. The text shrinks to at most a fifth of that.
    pitch = (1 - _NAMES) * width / coins.sites
    size = min(24, pitch / page.theme.scale / 5)
    for site, theta in enumerate(sites.thetas):
        latest = np.flatnonzero(run.test_site == site)[-1]
        x = _NAMES * width + (site + 0.5) * pitch
        wrong = run.wrong[latest]
        ground = page.theme.pale(colours.alarm, 0.25) if wrong else colours.panel
        card.add(
            Bars(x - 0.46 * pitch, x + 0.46 * pitch, 0.28 * height, 0.72 * height, ground),
            Text((x, heading_y), f"Site {site + 1}", size=size, bold=True),
            Text((x, coin_y), f"{percent(theta, 0)} heads", colours.muted, 0.75 * size),
            Text(
                (x, verdict_y),
                "wrong" if wrong else "right",
                colours.alarm if wrong else None,
                size,
                bold=True,
            ),
        )
        heads = np.array([run.test_heads[latest], run.heads[run.neighbour[latest]]])
        add_coins(card, np.array([(x, new_y), (x, neighbour_y)]), heads, pitch)
    # The risk for k = 1 with endless training data.
    risk = percent(sites.limit_risk(1))
    page.headline("exact", "Chance that two tosses differ: 1-NN's risk", risk, colours.accent)
    coin_legend(card)
    card.note("The draws are simulated.")
    page.caption("In this simulated round, 1-NN errs just where the two tosses differ.")


CONTENTS = Contents(
    plots={"sites_card": "Sites"}, layers={"tosses": "Coins"}, headlines={"exact": "Risk of 1-NN"}
)
CONTROLS = (THETA, resample_button("bayes.coins.seed", "Toss again"))
VIEW = View("slides.second_toss", "A second toss", draw, CONTENTS, CONTROLS)
