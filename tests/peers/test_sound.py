"""Features against librosa and NumPy's readers; scoring and RTTM against pyannote."""

import json

import librosa
import numpy as np
import pytest
import soundfile
from pyannote.core import Segment, Timeline
from pyannote.database.util import load_rttm
from pyannote.metrics.diarization import DiarizationErrorRate


def test_mfcc_are_librosas_across_the_joins_between_blocks(run, tmp_path):
    random = np.random.default_rng(0)
    time = np.arange(65 * 16000 + 77) / 16000
    sound = 0.2 * np.sin(2 * np.pi * (200 * time + 40 * np.sin(time))) * np.sin(3 * time) ** 2
    sound = (sound + random.normal(0, 0.003, len(time))).astype(np.float32)
    sound[16000:32000] = 0
    soundfile.write(tmp_path / "a.wav", sound, 16000, subtype="FLOAT")
    run("reelmap", "features", tmp_path / "a.wav", "-o", tmp_path)
    ours = np.load(tmp_path / "features.npy")
    mels = librosa.feature.melspectrogram(
        y=sound, sr=16000, n_fft=512, win_length=400, hop_length=160, n_mels=40
    )
    expected = librosa.feature.mfcc(S=librosa.power_to_db(mels, top_db=None), n_mfcc=13).T
    np.testing.assert_allclose(ours[:, 5:], expected, atol=2e-3)
    np.testing.assert_allclose(ours[:, 0], np.arange(len(ours)) / 100, atol=1e-5)
    table = np.genfromtxt(tmp_path / "features.csv", delimiter=",", skip_header=1)
    np.testing.assert_allclose(table, ours, atol=6e-4)


def write_turns(path, speakers, random):
    lines = []
    for speaker in range(speakers):
        times = np.cumsum(random.uniform(0.1, 6, 24)).round(3).reshape(-1, 2)
        lines += [f"SPEAKER a 1 {s} {e - s:.3f} <NA> <NA> {path.stem}{speaker} <NA> <NA>\n" for s, e in times]
    path.write_text("".join(lines))
    return load_rttm(path)["a"]


@pytest.mark.parametrize("seed", range(8))
def test_the_diarization_error_is_pyannotes(run, tmp_path, seed):
    random = np.random.default_rng(seed)
    truth = write_turns(tmp_path / "a.rttm", 1 + seed % 4, random)
    found = write_turns(tmp_path / "found.rttm", 1 + seed // 2, random)
    printed = run(
        "reelmap", "eval", "meeting", tmp_path / "a.rttm", "--turns", tmp_path / "found.rttm", "--json"
    )
    ours = json.loads(printed)["diarization"]
    # pyannote's collar is the whole width.
    peer = DiarizationErrorRate(collar=0.5)(truth, found, uem=Timeline([Segment(0, 999)]), detailed=True)
    names = {
        "speech": "total",
        "missed": "missed detection",
        "false_alarm": "false alarm",
        "confused": "confusion",
    }
    for key, theirs in {**names, "der": "diarization error rate"}.items():
        assert ours[key] == pytest.approx(peer[theirs], abs=1e-6)


def test_pyannote_reads_the_rttm_export(run, tmp_path):
    (tmp_path / "my call.srt").write_text(
        "1\n00:00:01,000 --> 00:00:04,000\nAnn Lee: Hello.\n\n2\n00:00:03,500 --> 00:00:06,250\nBo: Hi.\n"
    )
    run("reelmap", "index", tmp_path / "my call.srt", "-o", tmp_path / "out")
    run("reelmap", "export", tmp_path / "out", "--format", "rttm")
    turns = load_rttm(tmp_path / "out/speakers.rttm")["my_call"].itertracks(yield_label=True)
    assert [(s.start, s.end, name) for s, _, name in turns] == [(1, 4, "Ann_Lee"), (3.5, 6.25, "Bo")]
