const leaders = (seconds) => Object.entries(seconds ?? {}).sort(([, a], [, b]) => b - a).slice(0, 3)
  .map(([name, own]) => element("small", {}, `${name} ${clock(own)}`));
const columns = [
  ["Picture", (row) => row.image ? [element("img", { className: "thumbnail", loading: "lazy", alt: "", src: `./${row.folder}/${row.image}` })] : []],
  ["Length", (row) => [clock(row.duration)]],
  ["On screen", (row) => leaders(row.screen)],
  ["Slides", (row) => row.slides ? [String(row.slides)] : []],
  ["Speakers", (row) => leaders(row.speakers)],
  ["Brands", (row) => leaders(row.logos)],
  ["Transcript", (row) => row.has_transcript ? ["Yes"] : []],
].filter(([, cell]) => data.some((row) => cell(row).length > 0));

document.title = "Recordings";
byId("count").textContent =
  `${counted(data.length, "recording")} · ${clock(data.reduce((sum, row) => sum + row.duration, 0))}`;
fillTable("recordings", [
  ["Recording", (row) => element("a", { href: `./${row.folder}/report.html` }, baseName(row.source))],
  ...columns.map(([name, cell]) => [name, (row) => element("div", {}, ...cell(row))]),
], data);
