// The top of the page: scores, changes, causes and findings.
const WORST_FIRST = ["fail", "waived", "unavailable", "not-run", "pass"];
const FEW = 8;

function groupBy(items, keysOf) {
  const groups = new Map();
  for (const item of items) {
    for (const key of keysOf(item)) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key).push(item);
    }
  }
  return [...groups];
}

function tally(some, column) {
  const counts = { total: 0, pass: 0 };
  for (const row of some) {
    const kind = verdict(row.cells[column]);
    if (kind === "absent") continue;
    counts[kind] = (counts[kind] ?? 0) + 1;
    counts.total++;
  }
  return counts;
}

/** Rounds down, so that only a clean run shows 100%. */
const share = ({ pass, total }) => (total ? `${Math.floor((1000 * pass) / total) / 10}%` : "–");

function table(title, lines) {
  const names = [title, ...columns.map((column) => column.name)];
  const head = element("tr", {}, ...names.map((name) => element("th", { scope: "col" }, name)));
  const body = lines.map(([name, ...rest]) => element("tr", {}, element("th", { scope: "row" }, name), ...rest));
  const whole = element("table", {}, element("thead", {}, head), element("tbody", {}, ...body));
  return element("div", { className: "wide", tabIndex: 0, role: "region", ariaLabel: title }, whole);
}

function section(id, title, open, ...content) {
  const heading = element("summary", {}, element("h2", {}, title));
  $("summary").append(element("details", { id, open }, heading, ...content));
}

function showTotals() {
  columns.forEach(({ name, problems }, n) => {
    const counts = tally(rows, n);
    const bar = WORST_FIRST.filter((kind) => counts[kind]).reverse();
    const rest = bar.filter((kind) => kind !== "pass").map((kind) => `${counts[kind]} ${kind}`);
    if (problems.length) rest.push(counted(problems.length, "error"));
    const card = link(
      { in: name },
      element("strong", {}, name),
      element("big", {}, share(counts)),
      element("span", { className: "bar" }, ...bar.map((kind) => element("i", { className: kind, style: `flex: ${counts[kind]}` }))),
      element("span", {}, `${counts.pass.toLocaleString("en")} of ${counts.total.toLocaleString("en")} pass`),
      element("small", {}, rest.join(", ")),
    );
    card.classList.toggle("broken", problems.length > 0);
    $("totals").append(card);
  });
}

function showErrors() {
  const errors = columns.flatMap(({ name, problems }) => problems.map((text) => fact(name, element("pre", {}, text))));
  if (errors.length) section("errors", counted(errors.length, "error"), true, element("dl", {}, ...errors.flat()));
}

function showScores(id, title, groups, open) {
  const lines = groups.map(([name, some]) => [
    link({ [id]: name, show: "all" }, name),
    ...columns.map((_, n) => {
      const counts = tally(some, n);
      const worst = WORST_FIRST.find((kind) => counts[kind]) ?? "absent";
      return element("td", { className: worst }, counts.total ? `${counts.pass} of ${counts.total}` : "–");
    }),
  ]);
  if (lines.length) section(`${id}s`, `Passes by ${id}`, open, table(title, lines));
}

function showChanges() {
  const ids = new Set(rows.map((row) => row.id));
  const draw = ({ column, id, before, after }) => {
    const name = ids.has(id) ? link({ q: id }, id) : id;
    return element("p", {}, name, element("small", {}, ` ${column}: ${before} → ${after}`));
  };
  const kinds = groupBy(changes, (change) => [change.kind]).map(([kind, some]) => {
    const title = element("summary", {}, counted(some.length, kind).replace(/fixs$/, "fixes"));
    return element("details", { className: "line" }, title, ...paged(some, draw));
  });
  section("changes", "Since the baseline", true, ...(kinds.length ? kinds : ["Nothing changed."]));
}

function showCauses() {
  const failures = rows.flatMap((row) => row.cells.flatMap((number, n) => (causeOf(number) ? [[number, n]] : [])));
  const groups = groupBy(failures, ([number]) => [causeOf(number)]).sort((a, b) => b[1].length - a[1].length);
  const lines = groups.map(([cause, some]) => [
    link({ cause }, element("b", {}, `${some.length} `), cause),
    ...columns.map((_, column) => {
      const count = some.filter(([, n]) => n === column).length;
      return element("td", { className: count ? "fail" : "absent" }, count || "–");
    }),
  ]);
  const title = `${counted(failures.length, "failure")}, by likely cause`;
  if (lines.length) section("causes", title, true, table("Cause", lines));
}

function showFindings() {
  const draw = ({ operation, input, answers }) => {
    const title = element("summary", {}, element("code", {}, `${operation} ${input}`));
    const said = answers.flatMap(([names, answer]) => fact(names, element("pre", {}, answer)));
    return element("details", { className: "line" }, title, element("dl", {}, ...said));
  };
  const title = `${counted(findings.length, "difference")} that no vector covers`;
  if (findings.length) section("findings", title, true, ...paged(findings, draw));
}

const operations = groupBy(rows, (row) => [operationOf(row)]);
const features = rows.some((row) => row.features) ? groupBy(rows, featuresOf) : [];
$("size").textContent = [
  counted(rows.length, "vector"),
  counted(operations.length, "operation"),
  counted(columns.length, "implementation"),
].join(", ");
showTotals();
showErrors();
showScores("feature", "Feature", features, true);
showScores("operation", "Operation", operations, !features.length && operations.length <= FEW);
if (changes) showChanges();
showCauses();
showFindings();
