"""The installed Python package, against the command line."""

import json
import os
import signal
import threading
import time
from pathlib import Path

import numpy as np
import pytest
from conftest import tool
from PIL import Image

import reelmap


def test_it_is_the_installed_package_and_is_typed(run):
    assert "site-packages" in reelmap.__file__
    assert (Path(reelmap.__file__).parent / "py.typed").exists()
    assert run("reelmap", "--version").split() == ["reelmap", reelmap.__version__]


def test_index_gives_the_programs_timeline_as_data_frames(run, talk, tmp_path):
    run("reelmap", "index", talk / "talk.mp4", "--deck", talk / "deck", "--no-ocr", "-o", tmp_path / "cli")
    timeline = reelmap.index(talk / "talk.mp4", tmp_path / "python", deck=[talk / "deck"], no_ocr=True)
    assert timeline.json == json.loads((tmp_path / "cli/timeline.json").read_text())
    assert timeline.tracks["slides"][["start", "page"]].values.tolist() == [[0, 1], [4, 2], [8, 3]]
    assert timeline.transcript.empty and "text" in timeline.transcript
    assert (tmp_path / "python/report.html").exists()
    assert timeline.duration == pytest.approx(12, abs=0.1)


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "L", "LA"])
def test_an_array_gets_its_files_answers(talk, tmp_path, mode):
    image = Image.open(talk / "deck/1.png").convert(mode).resize((2000, 1125))
    image.save(tmp_path / "a.png")
    scattered = np.asfortranarray(image)
    for ask, key, expected in [
        (reelmap.classify, "label", "deck"),
        (lambda picture: reelmap.match(picture, talk / "deck"), "page", 1),
        (lambda picture: reelmap.detect(picture, talk / "logos")["detections"][0], "brand", "halcyon"),
    ]:
        answer = ask(scattered)
        assert answer[key] == expected
        assert answer | {"file": None} == ask(tmp_path / "a.png") | {"file": None}


def test_failures_carry_the_librarys_message_and_print_nothing(talk, tmp_path, capfd):
    (tmp_path / "cut.mp4").write_bytes((talk / "talk.mp4").read_bytes()[:5000])
    with pytest.raises(reelmap.Error, match=r"cut\.mp4: the recording is unfinished"):
        reelmap.index(tmp_path / "cut.mp4")
    with pytest.raises(reelmap.Error, match=r"cut\.mp4: not a JPEG"):
        reelmap.classify(tmp_path / "cut.mp4")
    with pytest.raises(reelmap.Error, match="1 to 4 channels"):
        reelmap.classify(np.zeros((3, 64, 64), np.uint8))
    with pytest.raises(reelmap.UsageError, match="not float64"):
        reelmap.classify(np.zeros((64, 64, 3)))
    with pytest.raises(reelmap.UsageError, match="null character"):
        reelmap.index(f"{talk}/talk.mp4\0.txt")
    with pytest.raises(ValueError, match="workers takes a whole number"):
        reelmap.Reelmap(workers=0)
    answers = reelmap.Reelmap().examine("classify", ["missing.png", talk / "deck/1.png"])
    assert "error" in answers[0] and answers[1]["label"] == "deck"
    assert capfd.readouterr() == ("", "")


def test_python_runs_while_the_library_does(talk, tmp_path):
    """The library waits on a pipe that only this thread can fill."""
    os.mkfifo(tmp_path / "pipe")
    stream = tool("ffmpeg", "-i", talk / "talk.mp4", "-c", "copy", "-f", "matroska", "-")
    results = []
    reader = threading.Thread(target=lambda: results.append(reelmap.index(tmp_path / "pipe", only="screen")))
    reader.start()
    with open(tmp_path / "pipe", "wb") as pipe:
        pipe.write(stream)
    reader.join()
    assert results[0].tracks["screen"].label.tolist() == ["deck"]


def test_ctrl_c_stops_a_call_and_leaves_the_object_usable(talk):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts out ignoring it
    handle = reelmap.Reelmap()
    threading.Thread(target=lambda: (time.sleep(1), os.kill(os.getpid(), signal.SIGINT))).start()
    with pytest.raises(KeyboardInterrupt):
        handle.examine("classify", [talk / "deck/1.png"] * 10_000)
    assert handle.classify(talk / "deck/1.png")["label"] == "deck"


def test_a_library_never_loses_another_recordings_results(talk, tmp_path):
    (tmp_path / "other.mp4").write_bytes((talk / "talk.mp4").read_bytes())
    handle = reelmap.Reelmap(library=True, only="screen")
    ((recording, folder),) = handle.plan([talk / "talk.mp4"], tmp_path / "library")
    assert folder == str(tmp_path / "library/talk")
    handle.index(tmp_path / "other.mp4", folder)
    with pytest.raises(reelmap.Error, match="another recording's results"):
        handle.index(recording, folder)
