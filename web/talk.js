// The report's speakers, actions and talk figures.
const MOST_SPEAKER_ROWS = 12;
const talkers = timeline.talk?.speakers ?? [];

const talkColumns = [
  ["Time", (row) => clock(row.seconds)],
  ["Talk share", (row) => share(row.talk_share, 0)],
  ["Longest monologue", (row) => clock(row.longest_monologue)],
  ["Turns", (row) => String(row.turns)],
  ["Interruptions", (row) => String(row.interruptions)],
  ...(timeline.transcript ? [
    ["Words a minute", (row) => decimal(row.words_per_minute, 0)],
    ["Questions", (row) => String(row.questions)],
  ] : []),
];

for (const span of actions) {
  const name = span.speaker ? `${classOf(span.label).name}: ${span.speaker}` : classOf(span.label).name;
  byId("action-row").append(coloured(span.label, barOf(span, name, hasRoom(span) ? name : "")));
}
for (const { speaker } of [...talkers].sort((a, b) => b.seconds - a.seconds).slice(0, MOST_SPEAKER_ROWS)) {
  addNamedRow("speaker", speaker, turns.filter((span) => span.label === speaker));
}

byId("talkers").append(tableHead(["Speaker", ...talkColumns.map(([name]) => name)]),
  element("tbody", {}, ...talkers.map((row) => tableRow(row.speaker, talkColumns.map(([, text]) => text(row))))));
byId("talk").hidden = talkers.length === 0;
