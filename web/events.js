const rows = data;
document.title = "Events compared";
const priced = rows.every((row) => row.value !== null);
const sum = (some, key) => some.reduce((total, row) => total + row[key], 0);
const events = [...new Map(rows.map((row) => [row.rank, row.event]))];
const rowsOf = (brand) => rows.filter((row) => row.brand === brand);
const worth = (brand) => sum(rowsOf(brand), priced ? "value" : "seconds");

function cellOf(some) {
  if (some.length === 0) return "–";
  const seconds = `${decimal(sum(some, "seconds"), 1)} s`;
  if (!priced) return seconds;
  return element("span", {}, decimal(sum(some, "value"), 2),
    element("small", {}, `${decimal(sum(some, "weighted_value"), 2)} weighted · ${seconds}`));
}

const lineOf = (name, some) =>
  tableRow(name, [...events.map(([rank]) => cellOf(some.filter((row) => row.rank === rank))), cellOf(some)]);

byId("events").append(
  tableHead(["Brand", ...events.map(([rank, name]) => `${rank}. ${name}`), "All events"]),
  element("tbody", {}, ...[...new Set(rows.map((row) => row.brand))]
    .sort((a, b) => worth(b) - worth(a)).map((brand) => lineOf(brand, rowsOf(brand)))),
  element("tfoot", {}, lineOf("All brands", rows)));
byId("ranking").textContent = priced
  ? "Advertising equivalent value, most valuable first"
  : "Seconds on screen, most first. Not every event has an advertising rate.";
