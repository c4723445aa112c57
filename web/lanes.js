// The timeline: a row for each track, speaker and brand. Only what is in view is drawn, a bar a pixel at most.
const MOST_NAMED_ROWS = 12;
const SHORTEST_VIEW = 10;
const lane = byId("lane");
const view = { start: 0, length: duration };
const percent = (seconds) => `${(100 * seconds) / view.length}%`;
const rows = [];

function addRow(track, properties, nameOf, heading) {
  if (track.length === 0) return;
  const bars = element("div", {});
  rows.push({ track, bars, nameOf, heading });
  byId("playhead").before(element("div", { className: "row", ...properties }, bars,
    heading ? element("b", {}, element("span", {}, heading)) : ""));
}

function addNamedRows(track, kind) {
  const seconds = (own) => own.reduce((sum, span) => sum + span.end - span.start, 0);
  const ranked = [...Map.groupBy(track, (span) => span.label)].sort(([, a], [, b]) => seconds(b) - seconds(a));
  for (const [name, own] of ranked.slice(0, MOST_NAMED_ROWS)) addRow(own, { className: `row named ${kind}` }, () => name, name);
}

function drawRow({ track, bars, nameOf, heading }) {
  const pixel = view.length / Math.max(lane.clientWidth, 1);
  const drawn = [];
  let reached = view.start;
  for (const span of track) {
    if (span.end <= reached || span.start >= view.start + view.length) continue;
    const start = Math.max(span.start, view.start);
    const length = Math.min(span.end, view.start + view.length) - start;
    const bar = element("div", { className: "span", title: `${nameOf(span)}, ${timesOf(span)}` },
      !heading && length > 50 * pixel ? nameOf(span) : "");
    Object.assign(bar.style, { left: percent(start - view.start), width: percent(length) });
    drawn.push(heading || span.slide ? bar : coloured(span.label, bar));
    reached = start + Math.max(length, pixel);
  }
  bars.replaceChildren(...drawn);
}

function placePlayhead() {
  byId("playhead").style.left = percent(position - view.start);
  byId("playhead").hidden = position < view.start || position > view.start + view.length;
}

function setView(start, length) {
  view.length = Math.min(Math.max(length, SHORTEST_VIEW), duration);
  view.start = Math.min(Math.max(start, 0), duration - view.length);
  Object.assign(byId("pan"), { max: duration - view.length, value: view.start, hidden: view.length === duration });
  byId("ticks").replaceChildren(
    ...[0, 1, 2, 3, 4].map((quarter) => element("span", {}, clock(view.start + (view.length * quarter) / 4))));
  rows.forEach(drawRow);
  placePlayhead();
}

const zoom = (factor) => setView(position - view.length / factor / 2, view.length / factor);
const nameAndSpeaker = (span) => [classOf(span.label).name, span.speaker].filter(Boolean).join(": ");

addRow(spans, { id: "screen-row" }, nameAndSpeaker);
addRow(showings, { id: "slide-row" }, (span) => span.label);
addRow(actions, { id: "action-row" }, nameAndSpeaker);
addNamedRows(turns, "speaker");
addNamedRows(exposures, "brand");
for (const [name, track] of Object.entries(timeline.tracks)) {
  if ([spans, showings, actions, turns, exposures].includes(track)) continue;
  addRow(track, { className: "row view" }, (span) => `${name.replace(/^person:/, "")}: ${span.label}`);
}

followers.push((time) => {
  if (time < view.start || time > view.start + view.length) setView(time - view.length / 10, view.length);
  placePlayhead();
  lane.setAttribute("aria-valuenow", time.toFixed(1));
  lane.setAttribute("aria-valuetext", clock(time));
});
lane.setAttribute("aria-valuemax", duration);
lane.onclick = (event) => {
  const box = lane.getBoundingClientRect();
  seek(view.start + ((event.clientX - box.left) / box.width) * view.length);
};
lane.onkeydown = (event) => {
  const step = { ArrowLeft: -5, ArrowRight: 5 }[event.key];
  if (step) seek(position + step);
};
byId("zoom-in").onclick = () => zoom(2);
byId("zoom-out").onclick = () => zoom(0.5);
byId("pan").oninput = (event) => setView(event.target.valueAsNumber, view.length);
for (const id of ["lane", "ticks", "zoom-in", "zoom-out"]) byId(id).hidden = rows.length === 0;
addEventListener("DOMContentLoaded", () => setView(0, duration));
addEventListener("resize", () => setView(view.start, view.length));
