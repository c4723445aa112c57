// The sponsors' part of the report.
const MOST_CROPS = 6;
const brands = timeline.logos?.brands ?? [];
const spotPrice = timeline.logos?.spot_price;

const columns = [
  ["Seconds", (brand) => decimal(brand.seconds, 1)],
  ["Share of voice", (brand) => share(brand.share_of_voice, 1)],
  ["Exposures", (brand) => String(brand.exposures)],
  ["Longest, s", (brand) => decimal(brand.longest, 1)],
  ["Alone, s", (brand) => decimal(brand.seconds_alone, 1)],
  ["Mean size", (brand) => share(brand.mean_share, 2)],
  ["Peak size", (brand) => share(brand.peak_share, 2)],
  ["Clarity", (brand) => share(brand.clarity, 0)],
  ...(spotPrice ? [
    ["Value", (brand) => decimal(brand.value, 2)],
    ["Weighted value", (brand) => decimal(brand.weighted_value, 2)],
  ] : []),
];

function heatMap(brand) {
  const cells = brand.heat.flat();
  const most = Math.max(...cells, 0.01);
  return element("div", { className: "heat", role: "img", ariaLabel: `Where ${brand.brand} was on screen` },
    ...cells.map((seconds) => {
      const cell = element("i", { title: `${decimal(seconds, 1)} s` });
      cell.style.opacity = Math.sqrt(seconds / most);
      return cell;
    }));
}

function exposureChart(brand, own) {
  const BARS = 60;
  const length = duration / BARS;
  return element("div", { className: "exposure", role: "img", ariaLabel: `When ${brand.brand} was on screen` },
    ...Array.from({ length: BARS }, (_, i) => {
      const within = (span) => Math.max(Math.min(span.end, (i + 1) * length) - Math.max(span.start, i * length), 0);
      const seconds = Math.min(own.reduce((sum, span) => sum + within(span), 0), length);
      const bar = element("i", { title: `${decimal(seconds, 1)} s from ${clock(i * length)}` });
      bar.style.height = `${(100 * seconds) / length}%`;
      return bar;
    }));
}

// From the surest exposure to the least sure, so that a mistake is likely to be among them.
function samplesOf(own) {
  const ranked = [...own].sort((a, b) => b.confidence - a.confidence);
  const count = Math.min(MOST_CROPS, ranked.length);
  return Array.from({ length: count }, (_, i) => ranked[Math.round((i * (ranked.length - 1)) / Math.max(count - 1, 1))]);
}

brands.filter((brand) => brand.exposures > 0).forEach((brand) => {
  const own = exposures.filter((span) => span.label === brand.brand);
  byId("evidence").append(element("li", {}, element("h3", {}, brand.brand), heatMap(brand),
    ...samplesOf(own).map((span) => buttonTo(span, {}, pictureOf(span),
      element("small", {}, `${clock(span.start)} · ${share(span.confidence, 0)} sure`))), exposureChart(brand, own)));
});

fillTable("brands", [["Brand", (brand) => brand.brand], ...columns], brands);
byId("terms").textContent = spotPrice
  ? `Value is the seconds on screen at ${decimal(spotPrice, 2)} for a 30-second spot. Weighted value allows for size, position, clarity and other brands on screen.`
  : "No advertising rate was given, so there is no value.";
byId("logos").hidden = !timeline.logos;
