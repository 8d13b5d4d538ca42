"""The Bayes error panel's settings, and the edits that change its distribution."""

from typing import Annotated

from msgspec import Meta

from knngui.model.mixture import GaussianMixture
from knngui.scene.base import Settings
from knngui.scene.mixtures import MAX_COMPONENTS, RIPLEY, Components, world_of


class BayesSettings(Settings, frozen=True):
    """A distribution P, and the experiments run on it."""

    components: Annotated[Components, Meta(min_length=1, max_length=MAX_COMPONENTS)] = RIPLEY

    def __post_init__(self) -> None:
        if not any(part.weight > 0 for part in self.components):
            raise ValueError("at least one component needs a weight above 0")

    def world(self) -> GaussianMixture:
        """The distribution P."""
        return world_of(self.components)
