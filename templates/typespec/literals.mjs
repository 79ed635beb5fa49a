// Checking a value costs several times what parsing it does, and a plain one cannot be wrong.
// So a plain object that only @vector uses becomes JSON here, and the checker sees it empty.
import { SyntaxKind, visitChildren } from "#compiler";
import { protect, spellLiteral } from "./numbers.mjs";

const hidden = new Map();
const constants = new Map();
const usedElsewhere = new Set();
let isOff = false;

/** Returns the JSON of an object that was hidden, or undefined. */
export const hiddenJson = (node) => hidden.get(node)?.text;

/** Shows the checker everything, for a program in which `@vector` or `null` may not be ours. */
export function hideNothing() {
  isOff = true;
  [...hidden.keys()].forEach(restore);
}

/** Hides the plain vectors of a file that is parsed, and not yet bound. */
export function hideVectors(script) {
  if (script.parseDiagnostics.length > 0) hideNothing();
  if (isOff) return;
  survey(script);
  for (const name of [...constants.keys()].filter((each) => usedElsewhere.has(each))) {
    constants.get(name).forEach(restore);
    constants.delete(name);
  }
}

const isVector = ({ kind, target }) =>
  (kind === SyntaxKind.DecoratorExpression || kind === SyntaxKind.AugmentDecoratorStatement) &&
  target.sv === "vector";

/** Hides the arguments of @vector and the values of constants, and notes every other name. */
function survey(node) {
  const redeclares = node.kind === SyntaxKind.DecoratorDeclarationStatement ? "vector" : "null";
  if (node.id?.sv === redeclares) hideNothing();
  if (node.kind === SyntaxKind.Identifier) {
    usedElsewhere.add(node.sv);
  } else if (isVector(node) && node.arguments.length === 1) {
    hide(node.arguments[0], [], true);
  } else if (node.kind === SyntaxKind.ConstStatement && !node.type) {
    if (!constants.has(node.id.sv)) constants.set(node.id.sv, []);
    hide(node.value, constants.get(node.id.sv), false);
  } else {
    visitChildren(node, survey);
  }
}

/**
 * Hides the outermost plain objects of a value, and lists them.
 * A constant that stands whole inside a vector may stay hidden. One that is spread may not.
 */
function hide(node, objects, inVector) {
  if (node.kind === SyntaxKind.ArrayLiteral) {
    for (const item of node.values) hide(item, objects, inVector);
  } else if (node.kind !== SyntaxKind.ObjectLiteral) {
    if (!(inVector && isName(node))) survey(node);
  } else {
    const text = !isOff && plainJson(node);
    if (text) {
      hidden.set(node, { text, properties: node.properties });
      node.properties = [];
      objects.push(node);
    }
    for (const each of node.properties) hide(each.value ?? each, objects, inVector);
  }
}

function isName(node) {
  const isBare = node.kind === SyntaxKind.TypeReference && node.arguments.length === 0;
  if (isBare && node.target.base) survey(node.target.base);
  return isBare;
}

/** Returns the JSON of a value that names nothing and repeats no key, or undefined. */
function plainJson(node) {
  switch (node.kind) {
    case SyntaxKind.NumericLiteral:
      return spellLiteral(node);
    case SyntaxKind.StringLiteral:
    case SyntaxKind.BooleanLiteral:
      return JSON.stringify(node.value);
    case SyntaxKind.TypeReference:
      return node.target.sv === "null" && node.arguments.length === 0 ? "null" : undefined;
    case SyntaxKind.ArrayLiteral: {
      const items = node.values.map(plainJson);
      return items.includes(undefined) ? undefined : `[${items.join()}]`;
    }
    case SyntaxKind.ObjectLiteral:
      return plainObject(node.properties);
  }
}

function plainObject(properties) {
  const keys = new Set();
  let members = "";
  for (const { id, value } of properties) {
    const text = value && !keys.has(id.sv) && plainJson(value);
    if (!text) return undefined;
    keys.add(id.sv);
    members += `${members && ","}${JSON.stringify(id.sv)}:${text}`;
  }
  return `{${members}}`;
}

function restore(node) {
  if (!hidden.has(node)) return;
  node.properties = hidden.get(node).properties;
  hidden.delete(node);
  adopt(node);
}

/** The host, which protects numbers, and the binder, which sets parents, may have passed already. */
function adopt(parent) {
  visitChildren(parent, (child) => {
    if (child.kind === SyntaxKind.NumericLiteral) protect(child);
    child.parent = parent;
    adopt(child);
  });
}
