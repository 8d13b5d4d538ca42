"""Pictures that only lessons show. The panel has no tab."""

from knngui.ui.panels.slides import (
    balls,
    code,
    cost,
    page,
    second_toss,
    side_by_side,
    summary,
    title,
    two_worlds,
    vote,
)

VIEWS = (
    title.VIEW,
    vote.VIEW,
    code.VIEW,
    cost.VIEW,
    side_by_side.K_VIEW,
    balls.VIEW,
    side_by_side.P_VIEW,
    two_worlds.VIEW,
    second_toss.VIEW,
    page.VIEW,
    summary.VIEW,
)
