"""What the package raises."""

from __future__ import annotations

from typing import NamedTuple


class Nearest(NamedTuple):
    """The closest accepted sizes on either side. None if that side has none."""

    below: dict[str, int] | None
    above: dict[str, int] | None


class Error(ValueError):
    """A model can't be read, an argument makes no sense, or a question can't be decided."""


class ShapeError(Error):
    """An op refuses the sizes.

    `label` names the condition that fails, as in "window-fits". `nearest` has the accepted sizes
    around those that were bound, and is None if none were, or if no such sizes are accepted.
    """

    def __init__(self, message: str, label: str = "", nearest: Nearest | None = None) -> None:
        super().__init__(message)
        self.label = label
        self.nearest = nearest
