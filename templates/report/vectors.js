// The list of vectors. The address holds its filters, and the vectors that are open.
const NARROWING = ["cause", "feature", "operation"];
const isOk = (number) => ["pass", "absent"].includes(verdict(number));
const firstView = rows.every((row) => row.cells.every(isOk)) ? "all" : "attention";
const address = () => new URLSearchParams(location.hash.slice(1));

// Each tells whether a row is shown on account of one column.
const SHOWN = {
  all: () => true,
  attention: (row, n) => !isOk(row.cells[n]),
  differs: (row, n) => row.apart?.includes(n),
  odd: (row, n) => row.odd?.includes(n),
  doubted: (row, n) => row.doubted && row.cells[n],
  fail: (row, n) => verdict(row.cells[n]) === "fail",
  waived: (row, n) => verdict(row.cells[n]) === "waived",
  skipped: (row, n) => ["unavailable", "not-run", "absent"].includes(verdict(row.cells[n])),
};

function matching(filters) {
  const typed = filters.get("q") ?? "";
  const squeezed = (text) => text.replace(/\s+/g, "");
  const exact = rows.filter((row) => row.id === typed || row.id === typed.trim());
  const named = exact.length ? exact : rows.filter((row) => typed && squeezed(row.id) === squeezed(typed));
  if (named.length) return named;

  const words = typed.trim().toLowerCase();
  const has = (...texts) => texts.some((text) => text?.toLowerCase().includes(words));
  const inCell = cells.map(([, reason, observed]) => has(reason, observed));
  const chosen = [...columns.keys()].filter((n) => !$("in").value || columns[n].name === $("in").value);
  const [cause, feature, operation] = NARROWING.map((key) => filters.get(key));
  const isShown = SHOWN[$("show").value];
  return rows.filter((row) => {
    if ((feature && !featuresOf(row).includes(feature)) || (operation && operationOf(row) !== operation)) return false;
    const inRow = has(row.id, row.input, row.description);
    const fits = (n) => (inRow || inCell[row.cells[n]]) && (!cause || causeOf(row.cells[n]) === cause);
    return chosen.some((n) => fits(n) && isShown(row, n));
  });
}

/** Shows `{"value": V}` as V, and says so of an error. */
function answer(text, lead = "") {
  const [, kind, inner] = /^\{"(value|error)": (.*?)\}?$/s.exec(text) ?? [, "value", text];
  return element("pre", {}, element("em", {}, lead, kind === "error" ? "the error " : ""), inner);
}

function copyable(text) {
  const code = element("code", {}, text);
  const button = element("button", { type: "button" }, "Copy");
  button.onclick = async () => {
    getSelection().selectAllChildren(code);
    await navigator.clipboard?.writeText(text).then(() => (button.textContent = "Copied"), () => {});
  };
  return element("p", { className: "command" }, button, code);
}

function explanation(row) {
  const facts = [];
  if (row.description) facts.push(fact("About", row.description));
  if (row.place) facts.push(fact("Written at", element("code", {}, row.place)));
  if (row.input) facts.push(fact("Input", element("pre", {}, row.input)), fact("Expected", answer(row.expected)));
  if (row.doubted) facts.push(fact("Check", "All that fail give the same answer. The vector may be wrong."));
  for (const [number, alike] of groupBy([...columns.keys()], (n) => (row.cells[n] ? [row.cells[n]] : []))) {
    const [kind, reason, observed] = cells[number];
    const said = kind === "pass" ? ["The expected answer."] : [element("pre", { className: "reason" }, ...linked(reason))];
    const reruns = alike.filter((n) => row.reruns?.[n]).map((n) => copyable(commands[row.reruns[n]].join(row.id)));
    const names = alike.map((n) => columns[n].name).join(", ");
    facts.push(fact(names, ...(observed ? [answer(observed, "gave ")] : []), ...said, ...reruns));
  }
  return element("dl", {}, ...facts.flat());
}

function setOpen(line, open) {
  if (open && !line.querySelector("dl")) line.append(explanation(line.row));
  line.open = open;
}

function vectorLine(row) {
  const chips = row.cells.flatMap((number, n) => {
    const isOdd = row.odd?.includes(n);
    const text = `${columns[n].name} ${number ? verdict(number) : "–"}${isOdd ? ", odd one out" : ""}`;
    return element("span", { className: `chip ${verdict(number)}${isOdd ? " odd" : ""}` }, text);
  });
  if (row.doubted) chips.push(element("span", { className: "chip doubted" }, "check the vector"));
  const title = element("summary", {}, element("code", {}, row.id), element("span", { className: "chips" }, ...chips));
  const line = element("details", { className: "line vector", row }, title);
  title.onclick = (event) => {
    event.preventDefault();
    // A click that ends a selection of the id is no request to open the row.
    if (event.detail && !getSelection().isCollapsed && title.contains(getSelection().anchorNode)) return;
    const filters = address();
    if (line.open) filters.delete("open", row.id);
    else filters.append("open", row.id);
    setOpen(line, !line.open);
    history.pushState(null, "", `#${filters}`);
  };
  setOpen(line, address().has("open", row.id));
  return line;
}

let drawn;

/** Makes the page fit its address. The list is drawn again only if a filter has changed. */
function draw() {
  const filters = address();
  const open = filters.getAll("open");
  filters.delete("open");
  if (drawn === String(filters)) {
    for (const line of document.querySelectorAll(".vector")) setOpen(line, open.includes(line.row.id));
    if (open.every((id) => [...document.querySelectorAll(".vector")].some((line) => line.row.id === id))) return;
  }
  drawn = String(filters);
  if ($("q").value !== (filters.get("q") ?? "")) $("q").value = filters.get("q") ?? "";
  $("show").value = Object.hasOwn(SHOWN, filters.get("show")) ? filters.get("show") : firstView;
  $("in").value = columns.some(({ name }) => name === filters.get("in")) ? filters.get("in") : "";
  const narrowing = NARROWING.filter((key) => filters.has(key)).map((key) => {
    const others = [...filters].filter(([other]) => other !== key);
    return link(others, `${key}: ${filters.get(key)} ✕`);
  });
  $("narrowing").replaceChildren(...narrowing);

  const found = matching(filters);
  const onFirstPage = new Set(found.slice(0, PAGE));
  const lifted = rows.filter((row) => open.includes(row.id) && !onFirstPage.has(row));
  $("vectors").replaceChildren(...paged([...new Set([...lifted, ...found])], vectorLine));
  if (found.length === 1) setOpen(document.querySelector(".vector"), true);
  $("count").value = `${found.length.toLocaleString("en")} of ${rows.length.toLocaleString("en")}`;
}

let isTyping = false;

$("controls").oninput = ({ target }) => {
  const filters = address();
  filters.delete("open");
  if (target.value) filters.set(target.id, target.value);
  else filters.delete(target.id);
  // A word is one step of the history, not one for each letter.
  history[isTyping && target.id === "q" ? "replaceState" : "pushState"](null, "", `#${filters}`);
  isTyping = target.id === "q";
  draw();
};
$("q").onblur = () => (isTyping = false);
$("controls").onsubmit = (event) => event.preventDefault();
document.onclick = (event) => {
  const target = event.target.closest("a.filter");
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState(null, "", target.href);
  draw();
  $("list").focus();
  $("list").scrollIntoView();
};
window.onpopstate = () => {
  isTyping = false;
  draw();
};
columns.forEach(({ name }) => $("in").append(element("option", { value: name }, `In ${name}`)));
draw();
if (location.hash.length > 1) (document.querySelector(".vector[open]") ?? $("list")).scrollIntoView();
