// The player, and what the report's other parts share.
const timeline = data;
const duration = timeline.source.duration;
const spans = timeline.tracks.screen ?? [];
const showings = timeline.tracks.slides ?? [];
const exposures = timeline.tracks.logos ?? [];
const cues = timeline.transcript ?? [];
const turns = timeline.tracks.speakers ?? [];
const actions = timeline.tracks.actions ?? [];
const video = byId("video");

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

function coloured(label, node) {
  node.style.setProperty("--colour", classOf(label).colour);
  return node;
}

let position = 0;
const followers = [];

function show(time) {
  position = time;
  for (const follow of followers) follow(time);
  byId("link").href = `#t=${Math.floor(time)}`;
  byId("link").textContent = `Link to ${clock(Math.floor(time))}`;
}

function seek(time) {
  show(Math.min(Math.max(time, 0), duration));
  video.currentTime = position;
}

// Times are rounded to milliseconds, so one more makes sure of landing on the span's own first frame.
const seekTo = (span) => seek(span.start + 0.001);
const buttonTo = (span, properties, ...children) =>
  element("button", { ...properties, onclick: () => seekTo(span) }, ...children);
const imageOf = (span) => timeline.pictures?.[span.image] ?? span.image;
const pictureOf = (span) => element("img", { loading: "lazy", alt: "", src: imageOf(span) });

// Marks the node of whichever span is playing.
function markCurrent(track, nodeAt, onChange) {
  let current;
  followers.push((time) => {
    const index = track.findLastIndex((span) => span.start <= time && time < span.end);
    const node = index < 0 ? undefined : nodeAt(index);
    if (node === current) return;
    current?.removeAttribute("aria-current");
    current = node;
    node?.setAttribute("aria-current", "true");
    if (node) onChange?.(node);
  });
}

const ticked = new Set();
// A report that was sent has no folder for `reelmap clip` to read.
function tickFor(moments, label) {
  if (timeline.pictures || !timeline.source.url) return "";
  const own = moments.map(({ start, end }) => ({ start, end, label }));
  return element("input", {
    type: "checkbox", className: "tick", ariaLabel: `Keep for a playlist: ${label}`,
    onchange: (event) => {
      for (const moment of own) ticked[event.target.checked ? "add" : "delete"](moment);
      byId("save").textContent = `Save ${counted(ticked.size, "moment")}`;
      byId("save").hidden = ticked.size === 0;
    },
  });
}
byId("save").onclick = () => {
  const folder = decodeURIComponent(new URL(".", location).pathname);
  const lines = [...ticked].sort((a, b) => a.start - b.start).map((moment) => `${JSON.stringify({ folder, ...moment })}\n`);
  element("a", { href: URL.createObjectURL(new Blob(lines)), download: "moments.jsonl" }).click();
};

function showPlayer(playable) {
  video.hidden = !playable;
  byId("unplayable").hidden = playable;
}

document.title = byId("title").textContent = baseName(timeline.source.path);
byId("length").textContent = [
  clock(duration),
  spans.length > 0 && counted(spans.length, "span"),
  showings.length > 0 && counted(new Set(showings.map((span) => span.slide)).size, "slide"),
  turns.length > 0 && counted(timeline.talk.speakers.length, "speaker"),
  timeline.tracks.logos && counted(exposures.length, "logo exposure"),
].filter(Boolean).join(" · ");
byId("warnings").append(...timeline.warnings.map((warning) => element("li", {}, warning)));

video.ontimeupdate = () => show(video.currentTime);
video.onloadedmetadata = () => {
  video.classList.toggle("sound", video.videoWidth === 0);
  if (position > 0) seek(position);
};
video.onerror = () => showPlayer(false);
byId("picker").onchange = (event) => {
  showPlayer(true);
  video.src = URL.createObjectURL(event.target.files[0]);
};

function followLink() {
  const time = Number(new URLSearchParams(location.hash.slice(1)).get("t"));
  if (time > 0 || location.hash === "#t=0") seek(time);
  else show(position);
}
addEventListener("hashchange", followLink);
addEventListener("DOMContentLoaded", followLink);

const opening = spans[0] ?? showings[0];
if (opening) video.poster = imageOf(opening);
if (timeline.source.url) video.src = timeline.source.url;
else showPlayer(false);
