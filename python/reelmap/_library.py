"""libreelmap's functions, through ctypes, which releases the GIL for each call."""

import ctypes
from ctypes import CFUNCTYPE, POINTER, c_char_p, c_double, c_int, c_void_p
from importlib.resources import files
from typing import Any

OK, BAD_USAGE = 0, -2

Progress = CFUNCTYPE(c_int, c_void_p, c_char_p, c_double)
Note = CFUNCTYPE(None, c_void_p, c_char_p)
EachRecording = CFUNCTYPE(c_int, c_void_p, c_char_p, c_char_p)


class Picture(ctypes.Structure):
    _fields_ = (
        ("path", c_char_p),
        ("pixels", c_void_p),
        ("width", c_int),
        ("height", c_int),
        ("channels", c_int),
    )


_library = ctypes.CDLL(str(files("reelmap") / "libreelmap.so"))


def _declare(name: str, result: Any, *arguments: Any) -> Any:
    return CFUNCTYPE(result, *arguments)((f"reelmap_{name}", _library))


version = _declare("version", c_char_p)
new = _declare("new", c_void_p)
free = _declare("free", None, POINTER(c_void_p))
error = _declare("error", c_char_p, c_void_p)
result = _declare("result", c_char_p, c_void_p)
set_callbacks = _declare("set_callbacks", None, c_void_p, Progress, Note, c_void_p)
set_option = _declare("set", c_int, c_void_p, c_char_p, c_char_p)
plan = _declare("plan", c_int, c_void_p, POINTER(c_char_p), c_char_p, EachRecording, c_void_p)
index = _declare("index", c_int, c_void_p, c_char_p, c_char_p)
examine = _declare("examine", c_int, c_void_p, c_char_p, POINTER(Picture), c_int)
search = _declare("search", c_int, c_void_p, c_char_p)
overview = _declare("overview", c_int, c_void_p, c_char_p)
