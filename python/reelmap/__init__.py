"""Reelmap turns a recording into a timeline. Each function here makes a `Reelmap` for one call."""

from collections.abc import Sequence

from reelmap import _library
from reelmap._handle import Answer, Error, Option, Path, Picture, Reelmap, UsageError
from reelmap._timeline import Timeline

__all__ = ["Error", "Reelmap", "Timeline", "UsageError", "classify", "detect", "index", "match"]
__version__: str = _library.version().decode()


def index(recording: Path, output: Path | None = None, **options: Option) -> Timeline:
    """The tracks of a recording. With `output`, that folder also receives timeline.json and report.html."""
    return Reelmap(**options).index(recording, output)


def classify(picture: Picture, **options: Option) -> Answer:
    """What is on screen in a file, or in an array of RGB, RGBA or grey bytes."""
    return Reelmap(**options).classify(picture)


def match(picture: Picture, deck: Path | Sequence[Path], **options: Option) -> Answer:
    """The page of a deck that a picture shows."""
    return Reelmap(deck=deck, **options).match(picture)


def detect(picture: Picture, logos: Path | None = None, **options: Option) -> Answer:
    """The logos in a picture, from a folder of templates or a `model`."""
    return Reelmap(logos=logos, **options).detect(picture)
