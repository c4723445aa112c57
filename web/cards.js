// The cards of what was on screen, and the gallery of slides.
const cards = spans.map((span) => {
  const name = classOf(span.label).name;
  const card = buttonTo(span, {}, pictureOf(span),
    element("span", {}, element("strong", {}, name), element("small", {}, timesOf(span))));
  byId("spans").append(element("li", {}, coloured(span.label, card), tickFor([span], name)));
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
      { className: "showing", ariaLabel: `${span.label} at ${clock(span.start)}` }, clock(span.start))),
    tickFor(shown, first.label));
}

const showingsBySlide = Map.groupBy(showings, (span) => span.slide);
const slideCards = new Map(
  [...showingsBySlide].sort(([a], [b]) => a - b).map(([slide, shown]) => [slide, slideCard(shown)]));
byId("gallery").append(...slideCards.values());
markCurrent(spans, (index) => cards[index]);
markCurrent(showings, (index) => slideCards.get(showings[index].slide));

addEventListener("keydown", (event) => {
  if (!isShortcut(event)) return;
  const next = event.key === "n" ? showings.find((span) => span.start > position)
    : event.key === "p" ? showings.findLast((span) => span.end <= position) : undefined;
  if (next) seekTo(next);
});

const totals = Object.entries(timeline.summary.screen ?? {});
const analysed = totals.reduce((sum, [, seconds]) => sum + seconds, 0);
for (const [label, seconds] of totals) {
  byId("totals").append(coloured(label, element("li", {},
    element("strong", {}, classOf(label).name),
    element("small", {}, `${clock(seconds)} · ${Math.round((100 * seconds) / analysed)}%`))));
}

byId("screen").hidden = spans.length === 0;
byId("slides").hidden = showings.length === 0;
byId("tracks").hidden = spans.length + showings.length + cues.length === 0;
byId("tracks").classList.toggle("both", spans.length > 0 && showings.length + cues.length > 0);
