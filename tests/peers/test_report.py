"""The report in headless Chromium, opened from disk."""

import csv
import json
import re
import shutil

import pytest
from playwright.sync_api import expect

NAME = '<!--<script> "Q3" & <img src=x onerror=alert(1)> #1 100%?.mp4'


@pytest.fixture(scope="module")
def results(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    # The closing tag is split over a folder and a file name.
    video = folder / "<" / f"script>{NAME}"
    run("reelmap", "synth", "call", "-o", video)
    run("reelmap", "index", video, "-o", folder / "out")
    return folder / "out"


def position(page):
    return page.locator("video").evaluate("video => video.currentTime")


def test_the_report_plays_seeks_and_shows_each_span(page, results):
    timeline = json.loads((results / "timeline.json").read_text())
    spans = timeline["tracks"]["screen"]
    page.goto((results / "report.html").as_uri())
    expect(page.locator("h1")).to_have_text(f"script>{NAME}")
    expect(page.locator("video")).to_have_js_property("videoWidth", 1280)
    expect(page.locator("#spans img")).to_have_count(len(spans))
    for picture in page.locator("#spans img").all():
        expect(picture).to_have_js_property("naturalWidth", 480)
    colours = page.locator("#screen-row .span").evaluate_all(
        "all => all.map(s => getComputedStyle(s).backgroundColor)"
    )
    assert len(set(colours)) == len({span["label"] for span in spans}) == 4

    page.locator("#lane").click()
    assert position(page) == pytest.approx(timeline["source"]["duration"] / 2, abs=0.2)
    page.locator("#spans button").nth(2).click()
    assert position(page) == pytest.approx(spans[2]["start"], abs=0.01)
    expect(page.locator("#spans button").nth(2)).to_have_attribute("aria-current", "true")


def test_without_its_video_the_report_says_so_and_takes_another(page, results, tmp_path):
    moved = shutil.copytree(results, tmp_path / "moved")
    page.goto((moved / "report.html").as_uri())
    expect(page.locator("#unplayable")).to_be_visible()
    page.locator("#picker").set_input_files(next(results.parent.glob("*/*.mp4")))
    expect(page.locator("video")).to_have_js_property("videoWidth", 1280)
    expect(page.locator("#unplayable")).to_be_hidden()


def open_with(page, results, slides, screen=True):
    """Opens a copy of the report whose slides track is `slides`, or is absent if that is None."""
    timeline = json.loads((results / "timeline.json").read_text())
    image = timeline["tracks"]["screen"][0]["image"]
    timeline["tracks"].pop("slides", None)
    if slides is not None:
        timeline["tracks"]["slides"] = [{"image": image, **span} for span in slides]
    if not screen:
        del timeline["tracks"]["screen"], timeline["summary"]["screen"]
    data = json.dumps(timeline).replace("<", "\\u003c")
    html = (results / "report.html").read_text()
    copy = results / "copy.html"
    copy.write_text(re.sub(r'(?<=type="application/json">)[^<]*', lambda _: data, html, count=1))
    page.goto(copy.as_uri())


SLIDES = [
    {"start": 1, "end": 3, "label": NAME, "slide": 1, "deck": "decks/<b>q3.pdf", "page": 7},
    {"start": 3, "end": 5, "label": "Slide 2", "slide": 2, "deck": None, "page": None},
    {"start": 8, "end": 12, "label": NAME, "slide": 1, "deck": "decks/<b>q3.pdf", "page": 7},
]


@pytest.mark.parametrize("screen", [True, False])
def test_each_distinct_slide_has_a_card_that_seeks(page, results, screen):
    open_with(page, results, SLIDES, screen)
    expect(page.locator("video")).to_have_js_property("videoWidth", 1280)
    expect(page.locator("#screen")).to_be_visible(visible=screen)
    expect(page.locator("#screen-row")).to_be_visible(visible=screen)
    expect(page.locator("#slide-row .span")).to_have_count(3)
    cards, current = page.locator("#gallery li"), page.locator("#gallery [aria-current] b")
    expect(cards).to_have_text(
        [f"{NAME}<b>q3.pdf, page 7Shown for 0:060:010:08", "Slide 2Shown for 0:020:03"]
    )
    expect(cards.first.locator("img")).to_have_js_property("naturalWidth", 480)
    expect(current).to_have_count(0)

    cards.last.locator("img").click()
    assert position(page) == pytest.approx(3, abs=0.01)
    expect(current).to_have_text("Slide 2")
    page.keyboard.press("Shift+Tab")
    expect(cards.first.locator(".tick")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    assert position(page) == pytest.approx(8, abs=0.01)
    expect(current).to_have_text(NAME)


@pytest.mark.parametrize("screen", [True, False])
@pytest.mark.parametrize("slides", [None, []])
def test_without_slides_there_is_no_gallery(page, results, slides, screen):
    open_with(page, results, slides, screen)
    expect(page.locator("#length")).to_contain_text(":")
    expect(page.locator("#slides")).to_be_hidden()
    expect(page.locator("#slide-row")).to_be_hidden()
    expect(page.locator("#lane")).to_be_visible(visible=screen)


def test_only_the_pictures_in_view_are_loaded(page, results):
    asked = []
    page.on("request", lambda request: "/slides/" in request.url and asked.append(request.url))
    slides = [
        {"start": n / 50, "end": (n + 1) / 50, "label": "A", "slide": n + 1, "image": f"slides/{n:016x}.jpg"}
        for n in range(500)
    ]
    with page.expect_request(f"**/slides/{0:016x}.jpg"):
        open_with(page, results, slides)
    expect(page.locator("#gallery li")).to_have_count(500)
    assert 0 < len(asked) < 150


def test_sponsors_and_events_show_names_as_text(run, page, tmp_path):
    brand = "<img src=x onerror=alert(1)>"
    run("reelmap", "synth", "match", "--count", 3, "-o", tmp_path)
    seen = next(csv.DictReader((tmp_path / "match.truth.csv").open()))["brand"]
    (tmp_path / f"templates/{seen}.jpg").rename(tmp_path / f"templates/{brand}.jpg")
    index = ("reelmap", "index", tmp_path / "match.mp4", "--logos", tmp_path / "templates", "-o")
    run(*index, tmp_path / "out/free")
    run(*index, tmp_path / "out" / brand, "--spot-price", 3000)
    brands = json.loads((tmp_path / "out" / brand / "timeline.json").read_text())["logos"]["brands"]
    own = next(row for row in brands if row["brand"] == brand)

    page.goto((tmp_path / "out" / brand / "report.html").as_uri())
    expect(page.locator("#brands tbody tr")).to_have_count(len(brands))
    expect(page.locator("#brands tr", has_text=brand)).to_contain_text(f"{own['value']:.2f}")
    crop = page.locator("#evidence li", has_text=brand).locator("img").first
    crop.scroll_into_view_if_needed()
    expect(crop).to_have_js_property("naturalWidth", 192)
    page.goto((tmp_path / "out/free/report.html").as_uri())
    expect(page.locator("#brands")).not_to_contain_text("Value")

    run("reelmap", "compare", tmp_path / "out" / brand, "-o", tmp_path / "events.html")
    page.goto((tmp_path / "events.html").as_uri())
    expect(page.locator("thead")).to_contain_text(f"1. {brand}")
    expect(page.locator("tbody tr", has_text=brand)).to_contain_text(f"{own['value']:.2f}")


def test_speakers_have_rows_and_figures_and_their_names_stay_text(page, run, tmp_path):
    name = "Ann<img/src=x/onerror=alert(1)></script>"
    turns = [(0, 90, name), (90, 30, "Bo")]
    lines = [f"SPEAKER talk 1 {start} {length} <NA> <NA> {who} <NA> <NA>\n" for start, length, who in turns]
    (tmp_path / "talk.rttm").write_text("".join(lines))
    run("reelmap", "index", tmp_path / "talk.rttm", "-o", tmp_path / "out")
    page.goto((tmp_path / "out/report.html").as_uri())
    expect(page.locator(".row.speaker")).to_have_text([name, "Bo"])
    expect(page.locator("#action-row .span").first).to_have_text(f"Monologue: {name}")
    cells = page.locator("#talkers tbody tr").first.locator("th, td")
    expect(cells).to_have_text([name, "1:30", "75%", "1:30", "1", "0"])


def test_eight_hours_draw_no_more_bars_than_there_are_pixels(page, run, tmp_path):
    def stamp(seconds):
        return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}.000"

    cues = [f"{stamp(at)} --> {stamp(at + 3)}\n<v P{at % 2}>Line {at}\n\n" for at in range(0, 8 * 3600, 3)]
    (tmp_path / "day.vtt").write_text("WEBVTT\n\n" + "".join(cues))
    run("reelmap", "index", tmp_path / "day.vtt", "-o", tmp_path / "out")
    page.goto((tmp_path / "out/report.html").as_uri() + "#t=25000")
    expect(page.locator("#cues [aria-current]")).to_contain_text("Line 24999")
    expect(page.locator("#cues [aria-current]")).to_be_in_viewport()
    bars = page.locator(".row.speaker").first.locator(".span").count()
    assert 100 < bars <= page.locator("#lane").bounding_box()["width"] + 1
