"""Pictures that only lessons show. The panel has no tab."""

from knngui.ui.panels.slides import (
    balls,
    code,
    cost,
    one_distance,
    page,
    regions,
    second_toss,
    side_by_side,
    text,
    two_samples,
    two_worlds,
    vote,
)

VIEWS = (
    text.VIEW,
    vote.VIEW,
    regions.VIEW,
    one_distance.VIEW,
    two_samples.VIEW,
    code.VIEW,
    cost.VIEW,
    side_by_side.K_VIEW,
    balls.VIEW,
    side_by_side.P_VIEW,
    two_worlds.VIEW,
    second_toss.VIEW,
    page.VIEW,
)
