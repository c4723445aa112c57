"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const baseName = (path) => path.split("/").findLast(Boolean) ?? path;
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const timesOf = (span) => `${clock(span.start)} – ${clock(span.end)}`;
const isShortcut = (event) =>
  !(event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input:not([type=checkbox])"));

function clock(seconds) {
  const whole = Math.round(seconds);
  const two = (number) => String(number).padStart(2, "0");
  const minutes = Math.floor(whole / 60);
  const start = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`;
  return `${start}:${two(whole % 60)}`;
}

// Text only ever goes in as text nodes, so no name or label can become markup.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const decimal = (number, digits) =>
  number.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
const share = (fraction, digits) => `${decimal(100 * fraction, digits)}%`;
const tableRow = (heading, cells) =>
  element("tr", {}, element("th", { scope: "row" }, heading), ...cells.map((cell) => element("td", {}, cell)));
const tableHead = (names) =>
  element("thead", {}, element("tr", {}, ...names.map((name) => element("th", { scope: "col" }, name))));

// Each column is a name, and a function from a row to its cell.
function fillTable(id, columns, rows) {
  const [[, headingOf], ...others] = columns;
  byId(id).append(tableHead(columns.map(([name]) => name)),
    element("tbody", {}, ...rows.map((row) => tableRow(headingOf(row), others.map(([, cellOf]) => cellOf(row))))));
}
