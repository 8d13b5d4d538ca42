"""A short run of the random user; `python -m benchmarks.endurance` makes the long one."""

import pytest

from tests.ui.random_user import RandomUser


@pytest.mark.usefixtures("short_sweeps")
@pytest.mark.parametrize("seed", [1, 2])
def test_a_random_user_breaks_nothing_and_always_ends_on_the_right_picture(user, tmp_path, seed):
    someone = RandomUser(user.window, seed, tmp_path)
    someone.rest()
    for _ in range(3):
        for _ in range(150):
            someone.act()
        someone.rest()
    assert someone.done["pixels checked"] > 200
    assert min(someone.done[f"{kind} checked"] for kind in ("saves", "undos", "pages")) > 3
    assert user.window.isVisible()
