// The transcript, and the search of it and of the slides.
const cueItems = cues.map((cue) => element("li", {},
  buttonTo(cue, {}, element("small", {}, [clock(cue.start), cue.speaker].filter(Boolean).join(" · ")), cue.text),
  tickFor([cue], cue.text)));
for (const item of cueItems) byId("cues").append(item);
markCurrent(cues, (index) => cueItems[index], (item) => {
  if (!item.hidden && !byId("cues").matches(":hover")) byId("cues").scrollTop = item.offsetTop - 60;
});

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const searchable = [
  ...cues.map((cue, index) => [cueItems[index], folded(`${cue.speaker ?? ""} ${cue.text}`)]),
  ...[...showingsBySlide].map(([slide, [first]]) => [slideCards.get(slide), folded(`${first.label} ${first.text ?? ""}`)]),
];
byId("find").oninput = (event) => {
  const words = folded(event.target.value).split(/\s+/).filter(Boolean);
  for (const [node, text] of searchable) node.hidden = !words.every((word) => text.includes(word));
  byId("found").textContent = words.length > 0 ? counted(searchable.filter(([node]) => !node.hidden).length, "hit") : "";
  byId("screen").hidden = words.length > 0 || spans.length === 0;
};
byId("words").hidden = cues.length === 0;
byId("finder").hidden = searchable.length === 0;
