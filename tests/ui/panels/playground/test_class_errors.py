"""Mistakes gives the error of each class."""

from knngui.scene.points import Points


def legend(user):
    user.settle()
    return [key.text for key in user.page.keys][:2]


def test_a_small_class_is_all_wrong_once_k_outgrows_it(user):
    blue, orange = [(x, 0.0) for x in range(6)], [(20.0, 1.0), (21.0, 1.0)]
    user.arrange(playground__points=Points(blue + orange, [0] * 6 + [1] * 2))
    user.type("k", "1")
    assert legend(user) == ["Blue", "Orange"]
    user.press("Mistakes")
    assert legend(user) == ["Blue: 0 of 6 wrong", "Orange: 0 of 2 wrong"]
    user.type("k", "5")
    assert legend(user) == ["Blue: 0 of 6 wrong", "Orange: 2 of 2 wrong"]
