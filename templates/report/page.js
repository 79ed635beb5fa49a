"use strict";
// What the other scripts share. Users' text only ever enters the page as text nodes.
const PAGE = 100;
const $ = (id) => document.getElementById(id);
const { columns, cells, commands, rows, changes, findings, url } = JSON.parse($("data").textContent);
const verdict = (number) => cells[number][0];
const causeOf = (number) => cells[number][3];
const operationOf = (row) => row.id.split(":", 1)[0];
const featuresOf = (row) => row.features ?? ["(required)"];
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** Makes web addresses in a text into links. */
function linked(text) {
  return text
    .split(new RegExp(url))
    .map((part, n) => (n % 2 ? element("a", { href: part, rel: "noreferrer" }, part) : part));
}

/** Links to the list of vectors, with these filters. */
function link(filters, ...children) {
  return element("a", { href: `#${new URLSearchParams(filters)}`, className: "filter" }, ...children);
}

/** Returns the nodes of one entry of a description list. */
function fact(name, ...content) {
  return [element("dt", {}, name), element("dd", {}, ...content)];
}

/** Draws a long list a page at a time. The keyboard's focus goes on from where the button was. */
function paged(items, draw) {
  const list = element("div");
  const more = element("button", { type: "button", className: "more" });
  const grow = () => {
    const start = list.childElementCount;
    list.append(...items.slice(start, start + PAGE).map(draw));
    more.textContent = `Show more (${(items.length - list.childElementCount).toLocaleString("en")} left)`;
    more.hidden = list.childElementCount === items.length;
    return list.children[start];
  };
  more.onclick = () => grow().querySelector("summary, a")?.focus();
  grow();
  return [list, more];
}
