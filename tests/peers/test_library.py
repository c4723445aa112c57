"""Exports, search, playlists and labelling, each checked by a reader or a browser."""

import csv
import json
import shutil
import sqlite3
import subprocess
import time
import urllib.error
import urllib.request
from contextlib import closing, contextmanager

import numpy as np
import opentimelineio
import pytest
from conftest import BUILD, PAGE, tool
from playwright.sync_api import expect

TITLES = ["Quarterly pricing", "Export roadmap", "Customer stories"]
SPEAKER = "=Ann O'Neil"
SAID = 'The "discount" is NEAR 5* OR more, a < b'


def hits(run, library, *query):
    found = run("reelmap", "search", "--in", library, "--json", *query)
    return [json.loads(line) for line in found.splitlines()]


@pytest.fixture(scope="module")
def library(run, tmp_path_factory):
    """Two copies of a talk, one with a transcript. A slide lasts 12 s, and the tone rises with each."""
    folder = tmp_path_factory.mktemp("library")
    (folder / "in").mkdir()
    for i, (topic, colour) in enumerate([("margins", "#135"), ("formats", "#531"), ("retail", "#153")]):
        (folder / f"{i}.svg").write_text(
            PAGE.format(title=TITLES[i], topic=topic, colour=colour, x=200 + 400 * i)
        )
        tool("ffmpeg", "-i", folder / f"{i}.svg", folder / f"{i}.png")
    tone = "aevalsrc=0.3*sin(2*PI*t*400*(1+floor(t/12))):d=36"
    talk = folder / "in/talk.mp4"
    tool(
        "ffmpeg",
        "-r",
        "1/12",
        "-i",
        folder / "%d.png",
        "-f",
        "lavfi",
        "-i",
        tone,
        "-vf",
        "fps=5",
        "-pix_fmt",
        "yuv420p",
        "-preset",
        "ultrafast",
        talk,
    )
    shutil.copy(talk, folder / "in/=other.mp4")
    cues = f"00:02.000 --> 00:08.000\n<v {SPEAKER}>{SAID.replace('<', '&lt;')}\n\n"
    (folder / "in/talk.vtt").write_text(f"WEBVTT\n\n{cues}00:26.000 --> 00:34.000\n<v Bo>Any questions?\n")
    run("reelmap", "index", folder / "in", "-o", folder / "out")
    return folder / "out"


def export(run, library, form):
    return run("reelmap", "export", library / "talk", "--format", form).strip()


@pytest.mark.parametrize("form", ["mp4", "ffmetadata"])
def test_chapters_are_named_by_the_titles_that_were_read(run, library, form):
    found = json.loads(tool("ffprobe", "-of", "json", "-show_chapters", export(run, library, form)))[
        "chapters"
    ]
    assert [chapter["tags"]["title"] for chapter in found] == TITLES
    assert [float(chapter["start_time"]) for chapter in found] == pytest.approx([0, 12, 24], abs=0.01)


def test_the_mp4_is_not_encoded_again(run, library, tmp_path):
    copy = run("reelmap", "export", library / "talk", "-o", tmp_path / "a.mp4").strip()
    digests = {
        tool("ffmpeg", "-i", path, "-map", "v", "-c", "copy", "-f", "md5", "-")
        for path in (copy, library.parent / "in/talk.mp4")
    }
    assert len(digests) == 1


def test_the_other_exports_open_in_their_readers(run, library):
    clips = list(opentimelineio.adapters.read_from_file(export(run, library, "edl"), rate=24).tracks[0])
    assert [round(clip.source_range.start_time.to_seconds()) for clip in clips] == [0, 12, 24]
    assert tool("cat", export(run, library, "youtube")).decode().split("\n")[1].endswith(f"0:12 {TITLES[1]}")
    assert TITLES[2] in tool("ffmpeg", "-i", export(run, library, "vtt"), "-f", "srt", "-").decode()
    assert "about formats" in tool("pdftotext", "-f", 2, "-l", 2, export(run, library, "pdf"), "-").decode()
    with open(export(run, library, "csv"), encoding="utf-8-sig") as table:
        cells = [cell for row in csv.reader(table) for cell in row]
    assert f"'{SPEAKER}" in cells and not any(cell.startswith("=") for cell in cells)


def test_the_page_to_send_stands_alone(run, library, page, tmp_path):
    run("reelmap", "export", library / "talk", "-o", tmp_path / "sent.html")
    assert library.parent.name not in (tmp_path / "sent.html").read_text()
    page.goto((tmp_path / "sent.html").as_uri())
    expect(page.locator("#picker")).to_be_visible()
    expect(page.locator("#gallery img").first).not_to_have_js_property("naturalWidth", 0)


def test_search_finds_slides_speech_and_pictures(run, library):
    assert [hit["start"] for hit in hits(run, library, "roadmap")] == [12, 12]
    for query in ("discount", SAID, '"discount', "NEAR(5", "OR"):
        assert [hit["text"] for hit in hits(run, library, query) if hit["kind"] == "speech"] == [SAID]
    assert len(hits(run, library, "discount", "--speaker", SPEAKER.upper())) == 1
    assert hits(run, library, "discount", "--speaker", "Bo") == []
    assert hits(run, library, "roadmap", "--screen", "no-share") == []
    assert [hit["label"] for hit in hits(run, library, "--image", library.parent / "2.png")] == TITLES[2:] * 2


def test_only_what_changed_is_indexed_again(run, library, tmp_path):
    inputs = shutil.copytree(library.parent / "in", tmp_path / "in")

    def unchanged(*options):
        return run("reelmap", "index", inputs, "-o", tmp_path / "out", *options).count(": unchanged")

    assert [unchanged(), unchanged()] == [0, 2]
    (inputs / "talk.vtt").write_text("WEBVTT\n\n00:02.000 --> 00:30.000\nCy: Something new\n")
    assert unchanged() == 1
    assert [len(hits(run, tmp_path / "out", word)) for word in ("something", "discount")] == [1, 0]
    assert unchanged("--no-ocr") == 0
    assert hits(run, tmp_path / "out", "roadmap") == []


def test_rival_and_killed_writers_lose_nothing(run, tmp_path):
    out = tmp_path / "out"
    for writer in range(6):
        (tmp_path / str(writer)).mkdir()
        for i in range(20):
            (tmp_path / f"{writer}/{i}.vtt").write_text(
                f"WEBVTT\n\n00:01.000 --> 00:03.000\nhello w{writer}\n"
            )
    writers = [
        subprocess.Popen([BUILD / "reelmap", "index", *(tmp_path / str(writer)).iterdir(), "-o", out])
        for writer in range(6)
    ]
    for victim in writers[2:]:
        time.sleep(0.1)
        victim.kill()
    assert [writer.wait() for writer in writers][:2] == [0, 0]
    assert [len(hits(run, out, word)) for word in ("w0", "w1")] == [20, 20]
    assert len(hits(run, out, "hello")) == len(list(out.glob("*/timeline.json")))
    with closing(sqlite3.connect(out / "library.sqlite")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_a_joined_video_cuts_on_the_frame_with_its_sound(run, library, tmp_path):
    moments = [{"folder": str(library / "talk"), "start": start, "end": start + 2} for start in (23, 3)]
    (tmp_path / "m.jsonl").write_text("\n".join(map(json.dumps, moments)))
    run("reelmap", "clip", "--moments", tmp_path / "m.jsonl", "-o", tmp_path / "a.mp4")
    decode = ("ffmpeg", "-i", tmp_path / "a.mp4")
    corners = np.frombuffer(
        tool(*decode, "-vf", "crop=2:2:0:0", "-pix_fmt", "rgb24", "-f", "rawvideo", "-"), np.uint8
    )
    assert corners.reshape(-1, 12)[:, :3].argmax(1).tolist() == [0] * 5 + [1] * 5 + [2] * 10
    sound = np.frombuffer(tool(*decode, "-ac", "1", "-ar", "8000", "-f", "s16le", "-"), np.int16)
    tones = [25 * np.abs(np.fft.rfft(sound[at : at + 320])).argmax() for at in (7600, 8080, 15600, 16080)]
    assert tones == [800, 1200, 1200, 400]


def test_the_report_follows_searches_zooms_and_saves_moments(run, library, page, tmp_path):
    page.goto((library / "index.html").as_uri())
    expect(page.locator("tbody th")).to_have_text(["=other.mp4", "talk.mp4"])
    page.get_by_role("link", name="talk.mp4").click()
    page.goto(f"{page.url}#t=27")
    expect(page.locator("#cues [aria-current]")).to_contain_text("Any questions?")
    page.keyboard.press("p")
    expect(page.locator("#gallery [aria-current] b")).to_have_text(TITLES[1])
    page.locator("#zoom-in").click()
    expect(page.locator("#slide-row .span")).to_have_text(TITLES[:2])
    page.locator("#find").fill("RETAIL")
    expect(page.locator("#gallery li:visible b")).to_have_text(TITLES[2:])
    page.locator("#gallery li:visible .tick").check()
    page.locator("#find").fill("discount")
    page.locator("#cues li:visible .tick").check()
    with page.expect_download() as saved:
        page.locator("#save").click()
    for name in ("list.m3u", "list.html"):
        run("reelmap", "clip", "--moments", saved.value.path(), "-o", tmp_path / name)
    assert "start-time=24.000" in (tmp_path / "list.m3u").read_text()
    page.goto((tmp_path / "list.html").as_uri())
    page.locator("#entries button", has_text=SAID).click()
    page.locator("video").evaluate("video => { video.currentTime = 7.8 }")
    expect(page.locator("#entries [aria-current]")).to_contain_text(TITLES[2])


@contextmanager
def labelling(*arguments):
    with subprocess.Popen(
        [BUILD / "reelmap", "label", *arguments], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield server.stdout.readline().split()[-1]
            assert server.wait(10) == 0
        finally:
            server.kill()


def test_each_answer_is_on_disk_at_once_and_can_be_undone(library, page, tmp_path):
    with labelling(library.parent / "in/talk.mp4", "-o", tmp_path) as url:
        for address, headers in (
            (url[:-2] + "x/", {}),
            (url, {"Host": "other.test"}),
            (url, {"Origin": "null"}),
        ):
            with pytest.raises(urllib.error.HTTPError, match="403"):
                urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                    urllib.request.Request(address, headers=headers)
                )
        page.goto(url)
        expect(page.locator("#frame")).not_to_have_js_property("naturalWidth", 0)
        page.locator("#name").fill("mine")
        page.keyboard.press("Enter")
        for key, place, count in (("5", 2, 1), ("u", 1, 0), ("5", 2, 1)):
            page.keyboard.press(key)
            expect(page.locator("#progress")).to_contain_text(f"{place} of")
            assert len(list(tmp_path.glob("mine/*/*.jpg"))) == count
        page.locator("#finish").click()


def test_a_drawn_box_is_saved_in_yolos_layout(library, page, tmp_path):
    with labelling(library.parent / "in/talk.mp4", "--boxes", "-o", tmp_path) as url:
        page.goto(url)
        page.locator("#name").fill("Halcyon")
        page.keyboard.press("Enter")
        area = page.locator("#frame").bounding_box()
        for share, act in ((0.25, page.mouse.down), (0.75, page.mouse.up)):
            page.mouse.move(area["x"] + share * area["width"], area["y"] + share * area["height"])
            act()
        page.keyboard.press("Enter")
        page.locator("#finish").click()
    assert np.loadtxt(next(tmp_path.glob("images/*.txt"))) == pytest.approx([0, 0.5, 0.5, 0.5, 0.5], abs=0.01)
    assert (tmp_path / "classes.txt").read_text() == "Halcyon\n"
