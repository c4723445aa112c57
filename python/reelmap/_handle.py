import ctypes
import json
import logging
import os
import weakref
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event, Lock
from typing import TYPE_CHECKING, Any, TypeAlias

from reelmap import _library
from reelmap._timeline import Timeline

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Path: TypeAlias = str | os.PathLike[str]
Picture: TypeAlias = "Path | NDArray[np.uint8]"
Option: TypeAlias = Path | float | bool | Sequence[Path] | None
Answer: TypeAlias = dict[str, Any]


class Error(Exception):
    """Bad input, or the system refused. The message is the library's."""


class UsageError(Error, ValueError):
    """A bad option or argument."""


def _encode(value: Path | float | bool) -> bytes:
    if isinstance(value, bool):
        return b"true" if value else b"false"
    text = os.fsencode(value if isinstance(value, str | os.PathLike) else str(value))
    if b"\0" in text:
        raise UsageError(f"{value!r} holds a null character")
    return text


def _optional(value: Path | None) -> bytes | None:
    return None if value is None else _encode(value)


def _picture(picture: Picture) -> _library.Picture:
    if isinstance(picture, str | os.PathLike):
        return _library.Picture(_encode(picture))
    import numpy as np

    pixels = np.ascontiguousarray(picture)
    if pixels.dtype != np.uint8 or pixels.ndim not in (2, 3):
        raise UsageError(
            f"a picture is uint8, (height, width[, channels]), not {pixels.dtype}, {pixels.shape}"
        )
    height, width, channels = np.atleast_3d(pixels).shape
    described = _library.Picture(None, pixels.ctypes.data, width, height, channels)
    described.keeps_alive = pixels
    return described


class Reelmap:
    """Options and loaded models, for many calls. Threads that share one take turns.

    Options are the command line's, with underscores: `Reelmap(deck=["a.pdf", "b.pdf"], no_ocr=True)`.
    """

    def __init__(self, **options: Option) -> None:
        self._handle = ctypes.c_void_p(_library.new())
        weakref.finalize(self, _library.free, self._handle).atexit = False
        # Calls run on this thread, so that the caller's is free to take Ctrl-C.
        self._thread = ThreadPoolExecutor(1, "reelmap")
        self._turn = Lock()
        stop = self._stop = Event()
        self._callbacks = (
            _library.Progress(lambda *_: stop.is_set()),
            _library.Note(lambda _, line: logging.getLogger("reelmap").info(line.decode(errors="replace"))),
        )
        _library.set_callbacks(self._handle, *self._callbacks, None)
        for name, given in options.items():
            values = given if isinstance(given, Sequence) and not isinstance(given, str) else [given]
            for value in values:
                if value is not None:
                    self._call(
                        _library.set_option, _encode(name.rstrip("_").replace("_", "-")), _encode(value)
                    )

    def _call(self, function: Any, *arguments: object) -> Any:
        with self._turn:
            self._stop.clear()
            try:
                status = self._thread.submit(function, self._handle, *arguments).result()
            except BaseException:
                self._stop.set()
                # This keeps the handle and arguments alive, even if the wait is interrupted too.
                wait([self._thread.submit(lambda *_: None, self, arguments)])
                raise
            if status != _library.OK:
                raise (UsageError if status == _library.BAD_USAGE else Error)(
                    _library.error(self._handle).decode()
                )
            return json.loads(_library.result(self._handle))

    def index(self, recording: Path, output: Path | None = None) -> Timeline:
        """With `output`, that folder also receives timeline.json and report.html."""
        return Timeline(self._call(_library.index, _encode(recording), _optional(output)))

    def examine(self, question: str, pictures: Iterable[Picture]) -> list[Answer]:
        """Does "classify", "match" or "detect" on every core. A picture that fails has an "error"."""
        described = [_picture(picture) for picture in pictures]
        array = (_library.Picture * len(described))(*described)
        array.keeps_alive = described  # type: ignore[attr-defined]
        return list(self._call(_library.examine, _encode(question), array, len(array)))

    def _examine_one(self, question: str, picture: Picture) -> Answer:
        (answer,) = self.examine(question, [picture])
        if "error" in answer:
            raise Error(answer["error"])
        return answer

    def classify(self, picture: Picture) -> Answer:
        """What is on screen: "label" and "confidence". An array is RGB, RGBA or grey."""
        return self._examine_one("classify", picture)

    def match(self, picture: Picture) -> Answer:
        """The "deck", "page" and "corners" of the slide in a picture; "page" is None if there is none."""
        return self._examine_one("match", picture)

    def detect(self, picture: Picture) -> Answer:
        """The logos in a picture, as "detections"."""
        return self._examine_one("detect", picture)

    def search(self, text: str | None = None) -> Answer:
        """The "hits" in the library that the option `in_` names."""
        return dict(self._call(_library.search, _optional(text)))

    def plan(self, inputs: Iterable[Path], output: Path | None = None) -> list[tuple[str, str]]:
        """The recordings in files and folders, each with the folder for its results."""
        found: list[tuple[str, str]] = []

        def add(_: object, recording: bytes, folder: bytes) -> bool:
            found.append((os.fsdecode(recording), os.fsdecode(folder)))
            return self._stop.is_set()

        paths = [*map(_encode, inputs), None]
        array = (ctypes.c_char_p * len(paths))(*paths)
        self._call(_library.plan, array, _optional(output), _library.EachRecording(add), None)
        return found

    def overview(self, library: Path) -> str:
        """Brings a library's search index up to date, and returns the path of its page."""
        return str(self._call(_library.overview, _encode(library))["file"])
