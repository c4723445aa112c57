// The report's talk figures.
const talkers = timeline.talk?.speakers ?? [];

const talkColumns = [
  ["Time", (row) => clock(row.seconds)],
  ["Talk share", (row) => element("span", {}, element("meter", { value: row.talk_share, ariaHidden: true }), share(row.talk_share, 0))],
  ["Longest monologue", (row) => clock(row.longest_monologue)],
  ["Turns", (row) => String(row.turns)],
  ["Interruptions", (row) => String(row.interruptions)],
  ...(timeline.transcript ? [
    ["Words a minute", (row) => decimal(row.words_per_minute, 0)],
    ["Questions", (row) => String(row.questions)],
  ] : []),
];

fillTable("talkers", [["Speaker", (row) => row.speaker], ...talkColumns], talkers);
byId("talk").hidden = talkers.length === 0;
