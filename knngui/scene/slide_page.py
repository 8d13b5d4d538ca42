"""A slide that the user has brought: one page of a PDF, or an image."""

import hashlib
from functools import cached_property

PAGE_VIEW = "slides.page"


class SlidePage:
    """A PDF of one page. Two slides are equal if their bytes are."""

    def __init__(self, pdf: bytes) -> None:
        self.pdf = pdf

    @cached_property
    def digest(self) -> bytes:
        return hashlib.blake2b(self.pdf).digest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SlidePage) and self.pdf == other.pdf

    def __hash__(self) -> int:
        return hash(self.pdf)
