const timeline = JSON.parse(byId("timeline").textContent);
const duration = timeline.source.duration;
const spans = timeline.tracks.screen ?? [];
const showings = timeline.tracks.slides ?? [];
const exposures = timeline.tracks.logos ?? [];
const turns = timeline.tracks.speakers ?? [];
const actions = timeline.tracks.actions ?? [];
const video = byId("video");
const lane = byId("lane");

// Colours are from Okabe and Ito's palette, which colour-blind readers can tell apart.
const classes = new Map([
  ["no-share", { name: "No share", colour: "#aab2c0" }],
  ["deck", { name: "Deck", colour: "#56b4e9" }],
  ["demo", { name: "Demo", colour: "#e69f00" }],
  ["other", { name: "Other", colour: "#cc79a7" }],
  ["discussion", { name: "Discussion", colour: "#2fbf96" }],
  ["monologue", { name: "Monologue", colour: "#f0e442" }],
  ["presentation", { name: "Presentation", colour: "#56b4e9" }],
  ["whiteboard", { name: "Whiteboard", colour: "#f07f3c" }],
  ["note-taking", { name: "Note-taking", colour: "#8f9cf5" }],
  ["silence", { name: "Silence", colour: "#aab2c0" }],
]);
const spareColours = ["#2fbf96", "#f0e442", "#f07f3c", "#8f9cf5"];

function classOf(label) {
  if (!classes.has(label)) {
    classes.set(label, { name: label, colour: spareColours[classes.size % spareColours.length] });
  }
  return classes.get(label);
}

const baseName = (path) => path.split("/").findLast(Boolean) ?? path;
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const share = (fraction, digits) => `${decimal(100 * fraction, digits)}%`;
const hasRoom = (span) => span.end - span.start > duration / 20;
const percent = (seconds) => `${(100 * seconds) / duration}%`;

function coloured(label, node) {
  node.style.setProperty("--colour", classOf(label).colour);
  return node;
}

let position = 0;
let currentCards = [];

const indexAt = (track, time) => track.findIndex((span) => span.start <= time && time < span.end);

function show(time) {
  position = time;
  byId("playhead").style.left = percent(time);
  lane.setAttribute("aria-valuenow", time.toFixed(1));
  lane.setAttribute("aria-valuetext", clock(time));
  for (const card of currentCards) card?.removeAttribute("aria-current");
  currentCards = [cards[indexAt(spans, time)], slideCards.get(showings[indexAt(showings, time)]?.slide)];
  for (const card of currentCards) card?.setAttribute("aria-current", "true");
}

function seek(time) {
  show(Math.min(Math.max(time, 0), duration));
  video.currentTime = position;
}

function showPlayer(playable) {
  video.hidden = !playable;
  byId("unplayable").hidden = playable;
}

const timesOf = (span) => `${clock(span.start)} – ${clock(span.end)}`;
const pictureOf = (span) => element("img", { loading: "lazy", alt: "", src: span.image });

function barOf(span, name, text) {
  const bar = element("div", { className: "span", title: `${name}, ${timesOf(span)}` }, text);
  Object.assign(bar.style, { left: percent(span.start), width: percent(span.end - span.start) });
  return bar;
}

function addNamedRow(kind, name, own) {
  byId("playhead").before(element("div", { className: `row named ${kind}` },
    ...own.map((span) => barOf(span, name, "")), element("b", {}, element("span", {}, name))));
}

// Times are rounded to milliseconds, so one more makes sure of landing on the span's own first frame.
function buttonTo(span, properties, ...children) {
  return element("button", { ...properties, onclick: () => seek(span.start + 0.001) }, ...children);
}

const cards = spans.map((span) => {
  const name = classOf(span.label).name;
  byId("screen-row").append(coloured(span.label, barOf(span, name, name)));
  const card = buttonTo(span, {}, pictureOf(span),
    element("span", {}, element("strong", {}, name), element("small", {}, timesOf(span))));
  byId("spans").append(element("li", {}, coloured(span.label, card)));
  return card;
});

function slideCard(shown) {
  const [first] = shown;
  const seconds = shown.reduce((sum, span) => sum + span.end - span.start, 0);
  const source = [first.deck && baseName(first.deck), first.page && `page ${first.page}`].filter(Boolean);
  return element("li", {},
    buttonTo(first, { className: "slide" }, pictureOf(first), element("b", {}, first.label),
      element("small", {}, source.join(", ")), element("small", {}, `Shown for ${clock(seconds)}`)),
    ...shown.map((span) => buttonTo(span,
      { className: "showing", ariaLabel: `${span.label} at ${clock(span.start)}` }, clock(span.start))));
}

const showingsBySlide = new Map();
for (const span of showings) {
  byId("slide-row").append(barOf(span, span.label, hasRoom(span) ? span.label : ""));
  if (!showingsBySlide.has(span.slide)) showingsBySlide.set(span.slide, []);
  showingsBySlide.get(span.slide).push(span);
}
const slideCards = new Map(
  [...showingsBySlide].sort(([a], [b]) => a - b).map(([slide, shown]) => [slide, slideCard(shown)]));
byId("gallery").append(...slideCards.values());

const totals = Object.entries(timeline.summary.screen ?? {});
const analysed = totals.reduce((sum, [, seconds]) => sum + seconds, 0);
for (const [label, seconds] of totals) {
  byId("totals").append(coloured(label, element("li", {},
    element("strong", {}, classOf(label).name),
    element("small", {}, `${clock(seconds)} · ${Math.round((100 * seconds) / analysed)}%`))));
}

document.title = byId("title").textContent = baseName(timeline.source.path);
byId("length").textContent = [
  clock(duration),
  timeline.tracks.screen && counted(spans.length, "span"),
  timeline.tracks.slides && counted(slideCards.size, "slide"),
  turns.length > 0 && counted(timeline.talk.speakers.length, "speaker"),
  timeline.tracks.logos && counted(exposures.length, "logo exposure"),
].filter(Boolean).join(" · ");
byId("warnings").append(...timeline.warnings.map((warning) => element("li", {}, warning)));
byId("ticks").append(...[0, 1, 2, 3, 4].map((quarter) => element("span", {}, clock((duration * quarter) / 4))));
byId("screen").hidden = spans.length === 0;
byId("slides").hidden = showings.length === 0;
byId("tracks").hidden = spans.length + showings.length === 0;
byId("tracks").classList.toggle("both", spans.length > 0 && showings.length > 0);
lane.hidden = byId("ticks").hidden = [spans, showings, exposures, actions].every((track) => track.length === 0);

lane.setAttribute("aria-valuemax", duration);
lane.onclick = (event) => {
  const box = lane.getBoundingClientRect();
  seek(((event.clientX - box.left) / box.width) * duration);
};
lane.onkeydown = (event) => {
  const step = { ArrowLeft: -5, ArrowRight: 5 }[event.key];
  if (step) seek(position + step);
};
video.ontimeupdate = () => show(video.currentTime);
video.onloadedmetadata = () => video.classList.toggle("sound", video.videoWidth === 0);
video.onerror = () => showPlayer(false);
byId("picker").onchange = (event) => {
  showPlayer(true);
  video.src = URL.createObjectURL(event.target.files[0]);
};

const opening = spans[0] ?? showings[0];
if (opening) video.poster = opening.image;
if (timeline.source.url) video.src = timeline.source.url;
else showPlayer(false);
show(0);
