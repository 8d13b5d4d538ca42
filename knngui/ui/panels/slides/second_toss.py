"""On each of a few sites, a new point and its neighbour: 1-NN errs where the two tosses differ."""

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
    coins, c = scene.bayes.coins, page.theme.colours
    sites, card = coins.distribution(), page.card("sites_card", WHOLE)
    run = sites.run(MAX_ROUNDS, coins.seed)
    width, height = card.frame.width, card.frame.height
    heading, coin, new, neighbour, verdict = height * np.array([0.08, 0.16, 0.4, 0.6, 0.88])
    names = {new: "New point", neighbour: "Its nearest\nneighbour", verdict: "So 1-NN is"}
    card.add(
        *(Text((0, y), name, size=24, bold=True, anchor=(0, 0.5)) for y, name in names.items())
    )
    pitch = (1 - _NAMES) * width / coins.sites
    size = min(24, pitch / page.theme.scale / 5)
    for site, theta in enumerate(sites.thetas):
        latest = np.flatnonzero(run.test_site == site)[-1]
        x, wrong = _NAMES * width + (site + 0.5) * pitch, run.wrong[latest]
        ground = page.theme.pale(c.alarm, 0.25) if wrong else c.panel
        card.add(
            Bars(x - 0.46 * pitch, x + 0.46 * pitch, 0.28 * height, 0.72 * height, ground),
            Text((x, heading), f"Site {site + 1}", size=size, bold=True),
            Text((x, coin), f"{percent(theta, 0)} heads", c.muted, 0.75 * size),
            Text(
                (x, verdict), "wrong" if wrong else "right", c.alarm if wrong else None, size, True
            ),
        )
        heads = np.array([run.test_heads[latest], run.heads[run.neighbour[latest]]])
        add_coins(card, np.array([(x, new), (x, neighbour)]), heads, pitch)
    risk = percent(sites.limit_risk(1))
    page.headline("exact", "Chance that two tosses differ: 1-NN's risk", risk, c.accent)
    coin_legend(card)
    card.note("The draws are simulated.")
    page.caption("In this simulated round, 1-NN errs just where the two tosses differ.")


CONTENTS = Contents(
    plots={"sites_card": "Sites"}, layers={"tosses": "Coins"}, headlines={"exact": "Risk of 1-NN"}
)
CONTROLS = (THETA, resample_button("bayes.coins.seed", "Toss again"))
VIEW = View("slides.second_toss", "A second toss", draw, CONTENTS, CONTROLS)
