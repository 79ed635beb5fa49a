"use strict";
// Users' text only ever enters the page as text nodes.
const PAGE = 100;
const OPEN_AT_FIRST = 3;
const WORST_FIRST = ["fail", "waived", "unavailable", "not-run", "pass"];
const $ = (id) => document.getElementById(id);
const { columns, cells, rows, changes, url } = JSON.parse($("data").textContent);
const verdict = (number) => cells[number][0];

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function linked(text) {
  return text
    .split(new RegExp(url))
    .map((part, n) => (n % 2 ? element("a", { href: part, rel: "noreferrer" }, part) : part));
}

function head(title) {
  const names = [title, ...columns.map((column) => column.name)];
  return element("thead", {}, element("tr", {}, ...names.map((name) => element("th", {}, name))));
}

function showNotices() {
  const add = (title, text) => $("notices").append(element("h2", {}, title), element("pre", {}, text));
  for (const { name, problems } of columns) problems.forEach((text) => add(`Error in ${name}`, text));
  if (changes) {
    const lines = changes.map((c) => `${c.kind} in ${c.column}: ${c.id} (${c.before} → ${c.after})`);
    add("Since the baseline", lines.join("\n") || "Nothing changed.");
  }
}

function showOperations() {
  const tallies = new Map();
  for (const [id, numbers] of rows) {
    const operation = id.split(":", 1)[0];
    if (!tallies.has(operation)) tallies.set(operation, columns.map(() => ({})));
    tallies.get(operation).forEach((tally, n) => {
      tally[verdict(numbers[n])] = (tally[verdict(numbers[n])] ?? 0) + 1;
    });
  }
  const body = element("tbody");
  for (const [operation, counts] of tallies) {
    const onclick = () => {
      $("search").value = `${operation}:`;
      $("show").value = "all";
      showVectors();
    };
    const summaries = counts.map((tally) => {
      const present = WORST_FIRST.filter((name) => tally[name]);
      const text = present.map((name) => `${tally[name]} ${name}`).join(", ");
      return element("td", { className: present[0] ?? "absent" }, text || "–");
    });
    body.append(element("tr", {}, element("td", {}, element("button", { onclick }, operation)), ...summaries));
  }
  $("operations").append(head("Operation"), body);
  $("summary").textContent = `${rows.length} vectors, ${tallies.size} operations, ${columns.length} implementations`;
}

function details([, numbers, odd]) {
  const cell = element("td", { colSpan: columns.length + 1 });
  for (const number of new Set(numbers)) {
    const [kind, reason, observed] = cells[number];
    const names = columns.filter((_, n) => numbers[n] === number).map((column) => column.name);
    if (!reason && !(odd && kind === "pass")) continue;
    const answer = kind === "waived" && observed ? `\nanswer: ${observed}` : "";
    const text = reason ? linked(reason + answer) : ["the expected answer"];
    cell.append(element("strong", {}, names.join(", ")), element("pre", {}, ...text));
  }
  if (!cell.hasChildNodes()) cell.append("It passes wherever it runs.");
  return element("tr", { className: "details" }, cell);
}

function vectorRow(row, open) {
  const [id, numbers, odd] = row;
  const button = element("button", { ariaExpanded: String(open) }, id);
  const verdicts = numbers.map((number, n) => {
    const isOdd = odd?.includes(n);
    const text = number ? verdict(number) + (isOdd ? ", odd one out" : "") : "–";
    return element("td", { className: verdict(number) + (isOdd ? " odd" : "") }, text);
  });
  const line = element("tr", { className: "vector" }, element("td", {}, button), ...verdicts);
  button.onclick = () => {
    open = !open;
    button.ariaExpanded = String(open);
    if (open) line.after(details(row));
    else line.nextSibling.remove();
  };
  return open ? [line, details(row)] : [line];
}

const SHOWN = {
  all: () => true,
  attention: (kinds) => kinds.some((kind) => kind !== "pass" && kind !== "absent"),
  differs: (kinds, odd) => odd !== null,
  fail: (kinds) => kinds.includes("fail"),
  waived: (kinds) => kinds.includes("waived"),
  skipped: (kinds) => kinds.some((kind) => ["unavailable", "not-run", "absent"].includes(kind)),
};

function showVectors() {
  const words = $("search").value.toLowerCase();
  const inCell = cells.map((cell) => cell.slice(1).join("\n").toLowerCase().includes(words));
  const only = $("language").value;
  const found = rows.filter(([id, all, odd]) => {
    const numbers = only ? [all[only]] : all;
    const matches = id.toLowerCase().includes(words) || numbers.some((number) => inCell[number]);
    return matches && SHOWN[$("show").value](numbers.map(verdict), odd);
  });
  const body = element("tbody");
  let shown = 0;
  $("more").onclick = () => {
    for (const row of found.slice(shown, shown + PAGE)) {
      body.append(...vectorRow(row, shown++ < OPEN_AT_FIRST && $("show").value !== "all"));
    }
    $("more").hidden = shown >= found.length;
  };
  $("more").onclick();
  $("vectors").replaceChildren(head("Vector"), body);
  $("count").value = `${found.length} of ${rows.length}`;
}

columns.forEach(({ name }, n) => $("language").append(element("option", { value: n }, `In ${name}`)));
if (!rows.some(([, numbers]) => SHOWN.attention(numbers.map(verdict)))) $("show").value = "all";
$("controls").oninput = showVectors;
$("controls").onsubmit = (event) => event.preventDefault();
showNotices();
showOperations();
showVectors();
