"""The sound path beside librosa, hmmlearn, pyroomacoustics and BIC clustering.

Run `make eval PARTS=meeting` first.
"""

import json
import tempfile
from functools import partial
from pathlib import Path

import librosa
import numpy as np
import pyroomacoustics
import soundfile
from hmmlearn.hmm import GaussianHMM

from bench.timing import BUILD, run, seconds, side_by_side

REELMAP = BUILD / "reelmap"
BIC_PENALTY = 3


def indexing(work: Path) -> None:
    talk = work / "meeting/mixed/long/talk03.wav"
    with tempfile.TemporaryDirectory() as out:
        for name, options in (
            ("a.wav", ""),
            ("a.m4a", "-ar 48000 -ac 2"),
            ("a.opus", ""),
            ("short.m4a", "-t 30"),
        ):
            run("ffmpeg", "-v", "error", "-i", talk, *options.split(), f"{out}/{name}")
            index = partial(seconds, run, REELMAP, "index", f"{out}/{name}", "-o", f"{out}/results")
            taken = side_by_side({name: index}, 3)[name]
            print(
                f"{name:<10} {taken:.2f} s: {(30 if 'short' in name else 1200) / taken:.0f} times real time"
            )


def librosa_features(path: Path, with_pitch: bool) -> None:
    sound, _ = librosa.load(path, sr=16000)
    librosa.feature.mfcc(y=sound, sr=16000, n_mfcc=13, n_fft=512, win_length=400, hop_length=160, n_mels=40)
    librosa.feature.rms(y=sound, frame_length=400, hop_length=160)
    if with_pitch:
        librosa.yin(sound, fmin=55, fmax=500, sr=16000, frame_length=640, hop_length=160)


def features(work: Path) -> None:
    talk = work / "meeting/mixed/long/talk03.wav"
    librosa_features(talk, True)
    with tempfile.TemporaryDirectory() as out:
        contenders = {
            "reelmap features, with its files": partial(seconds, run, REELMAP, "features", talk, "-o", out),
            "librosa: MFCC, RMS and YIN": partial(seconds, librosa_features, talk, True),
            "librosa: MFCC and RMS": partial(seconds, librosa_features, talk, False),
        }
        for name, taken in side_by_side(contenders, 3).items():
            print(f"{name:<34} {taken:.2f} s for 20 minutes")


def hmm_training(_: Path) -> None:
    states, size, series, length, iterations = 8, 13, 100, 1000, 10
    random = np.random.default_rng(0)
    means = random.normal(0, 1, (states, size))
    frames = means[random.integers(0, states, series * length // 20).repeat(20)]
    frames = (frames + random.normal(0, 1.5, frames.shape)).astype(np.float32)

    def peer(implementation: str) -> float:
        model = GaussianHMM(
            states, n_iter=iterations, tol=-np.inf, init_params="", implementation=implementation
        )
        model.startprob_, model.transmat_ = np.full(states, 1 / states), np.full((states, states), 1 / states)
        model.means_, model.covars_ = means, np.ones((states, size))
        return seconds(model.fit, frames.astype(float), [length] * series)

    with tempfile.TemporaryDirectory() as out:
        mixtures = np.hstack([np.ones((states, 1)), means, np.ones((states, size))])
        np.concatenate([np.full(states * (states + 1), 1 / states), mixtures.ravel()]).tofile(f"{out}/p")
        frames.tofile(f"{out}/f")
        command = (
            BUILD / "tests/sequence",
            "hmm",
            states,
            1,
            size,
            series,
            iterations,
            f"{out}/p",
            f"{out}/f",
        )
        contenders = {
            "reelmap": lambda: float(json.loads(run(*command))["seconds"]),
            "hmmlearn, log": lambda: peer("log"),
            "hmmlearn, scaling": lambda: peer("scaling"),
        }
        for name, taken in side_by_side(contenders, 3).items():
            print(f"{name:<18} {taken:.3f} s")


def directions(work: Path) -> None:
    """Rotating the square array's channels by one turns the scene by 90 degrees."""
    square = np.loadtxt(work / "meeting/array/geometry.csv", delimiter=",", skiprows=1)[:, 1:3]
    peer = pyroomacoustics.doa.algorithms["SRP"](square.T, 16000, 512, azimuth=np.radians(np.arange(360)))

    def locate(sound: np.typing.NDArray[np.float64]) -> None:
        spectra = pyroomacoustics.transform.stft.analysis(sound, 512, 320, win=pyroomacoustics.hann(512))
        peer.locate_sources(spectra.transpose(2, 1, 0), freq_bins=np.arange(8, 136))

    results = []
    with tempfile.TemporaryDirectory() as out:
        for clip in sorted((work / "meeting/array").glob("1src*.flac")):
            for turn in range(4):
                sound = np.roll(soundfile.read(clip)[0], turn, axis=1)
                soundfile.write(f"{out}/a.wav", sound, 16000)
                azimuth, taken = map(float, run(BUILD / "steering", f"{out}/a.wav", *square.ravel()).split())
                theirs = seconds(locate, sound)
                found = np.array([azimuth, np.degrees(peer.azimuth_recon[0])])
                results.append([*np.abs((found - 90 * turn) % 360 - 180), taken, theirs])
    for index, name in enumerate(("reelmap", "pyroomacoustics")):
        errors, times = np.array(results).T[index::2]
        print(
            f"{name:<16} {errors.mean():.1f} degrees off, {errors.max():.0f} at most; "
            f"{1000 * np.median(times):.1f} ms"
        )


def clustering(work: Path) -> None:
    with tempfile.TemporaryDirectory() as out:
        for folder in (work / "voices/test/conversations", work / "meeting/mixed"):
            totals = np.zeros((2, 3))
            for truth in sorted(folder.rglob("*.rttm")):
                sound = next(path for path in truth.parent.glob(f"{truth.stem}.*") if path != truth)
                turns = Path(out, "bic.rttm")
                totals[0, 2] += seconds(
                    lambda s=sound, t=turns: t.write_text(run(BUILD / "bic", s, BIC_PENALTY))
                )
                totals[1, 2] += seconds(run, REELMAP, "index", sound, "-o", out, "--only", "speakers")
                for row, options in enumerate((("--turns", turns), ())):
                    score = json.loads(run(REELMAP, "eval", "meeting", truth, *options, "--json"))[
                        "diarization"
                    ]
                    totals[row, :2] += score["der"] * score["speech"], score["speech"]
            for name, (wrong, speech, taken) in zip(("BIC", "embedding"), totals, strict=True):
                print(f"{folder.name:<14} {name:<10} error {wrong / speech:.1%} in {taken:.1f} s")
