import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knngui.scene.bayes import BayesSettings, Coins, with_component, with_preset
from knngui.scene.mixtures import (
    MAX_CENTRE,
    MAX_COMPONENTS,
    MAX_SPREAD,
    MAX_WEIGHT,
    MIN_SPREAD,
    PRESETS,
    Component,
    extent,
)

CENTRES = st.floats(-MAX_CENTRE, MAX_CENTRE) | st.floats(-1, 1)
SPREADS = st.sampled_from([MIN_SPREAD, 1.0, MAX_SPREAD]) | st.floats(MIN_SPREAD, MAX_SPREAD)
PARTS = st.builds(
    Component,
    CENTRES,
    CENTRES,
    st.integers(0, 2),
    SPREADS,
    SPREADS,
    st.floats(-180, 180),
    st.floats(0, MAX_WEIGHT),
)


@pytest.mark.filterwarnings("error")
@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.lists(PARTS, min_size=1, max_size=5).filter(lambda parts: any(p.weight for p in parts)))
def test_every_distribution_that_a_file_can_hold_has_sound_figures(parts):
    bayes = BayesSettings(tuple(parts))
    mixture = bayes.mixture()
    assert 0 <= mixture.bayes_error() <= 1 - mixture.priors.max() + 1e-4
    assert mixture.bayes_error() - 1e-4 <= mixture.limit_risk(1) <= 2 * mixture.bayes_error() + 1e-4
    assert np.isfinite(mixture.posterior(bayes.points.xy)).all()
    assert np.isfinite(extent(bayes.components)).all()


@pytest.mark.parametrize(
    "bad",
    [
        {"components": []},
        {"components": [{}] * (MAX_COMPONENTS + 1)},
        {"components": [{"weight": 0}]},
        {"components": [{"width": 0}]},
        {"components": [{"x": float("nan")}]},
        {"n": 10**6},
        {"size": 10**6},
        {"coins": {"theta": 1.5}},
        {"coins": {"rounds": 10**6}},
    ],
)
def test_settings_out_of_bounds_are_refused(bad):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(bad, BayesSettings)


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_is_known_by_name_even_after_saving(name):
    chosen = with_preset(BayesSettings(), name)
    assert msgspec.json.decode(msgspec.json.encode(chosen), type=BayesSettings).preset() == name
    assert with_component(chosen, (0, 0)).preset() is None


def test_added_components_stay_within_the_limits():
    added = with_component(BayesSettings(), (1e9, -1e9)).component()
    assert (added.x, added.y) == (MAX_CENTRE, -MAX_CENTRE)
    with pytest.raises(ValueError, match="at most"):
        with_component(BayesSettings((Component(),) * MAX_COMPONENTS), (0, 0))


def test_every_site_errs_as_the_coin_does_unless_they_are_mixed():
    assert Coins(theta=0.9).distribution().limit_risk(1) == pytest.approx(0.18)
    assert len(set(Coins(mixed=True).distribution().thetas)) > 2
