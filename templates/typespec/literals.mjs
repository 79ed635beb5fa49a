// Checking a value costs several times what parsing it does, and a plain one cannot be wrong.
// So a plain object that only @vector uses becomes JSON here, and the checker sees it empty.
import { SyntaxKind, visitChildren } from "@typespec/compiler/ast";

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
export function hideVectors(script, spellNumber) {
  if (script.parseDiagnostics.length > 0) hideNothing();
  if (isOff) return;
  const values = [];
  survey(script, values);
  if (isOff) return;
  for (const [node, name] of values) {
    const objects = [];
    if (!usedElsewhere.has(name)) hide(node, objects, spellNumber);
    if (name) constants.set(name, [...(constants.get(name) ?? []), ...objects]);
  }
  for (const name of [...constants.keys()].filter((each) => usedElsewhere.has(each))) {
    constants.get(name).forEach(restore);
    constants.delete(name);
  }
}

const isVector = ({ kind, target }) =>
  (kind === SyntaxKind.DecoratorExpression || kind === SyntaxKind.AugmentDecoratorStatement) &&
  target.sv === "vector";

/** Gathers the arguments of @vector and the values of constants, and notes every other name. */
function survey(node, values) {
  const redeclares = node.kind === SyntaxKind.DecoratorDeclarationStatement ? "vector" : "null";
  if (node.id?.sv === redeclares) hideNothing();
  if (node.kind === SyntaxKind.Identifier) {
    usedElsewhere.add(node.sv);
  } else if (isVector(node) && node.arguments.length === 1) {
    values.push([node.arguments[0]]);
    surveyValue(node.arguments[0], true);
  } else if (node.kind === SyntaxKind.ConstStatement && !node.type) {
    values.push([node.value, node.id.sv]);
    surveyValue(node.value, false);
  } else {
    visitChildren(node, (child) => survey(child, values));
  }
}

/** A constant that stands whole inside a vector may stay hidden. One that is spread may not. */
function surveyValue(node, inVector) {
  const members = membersOf(node);
  if (members) members.forEach((member) => surveyValue(member, inVector));
  else if (!(inVector && isName(node))) survey(node, []);
}

function isName(node) {
  const isBare = node.kind === SyntaxKind.TypeReference && node.arguments.length === 0;
  if (isBare && node.target.base) survey(node.target.base, []);
  return isBare;
}

/** Returns the items of an array, or the values and spreads of an object. */
function membersOf(node) {
  if (node.kind === SyntaxKind.ArrayLiteral) return node.values;
  if (node.kind === SyntaxKind.ObjectLiteral) return node.properties.map((p) => p.value ?? p);
}

/** Hides the outermost plain objects of a value, and lists them. */
function hide(node, objects, spellNumber) {
  const text = node.kind === SyntaxKind.ObjectLiteral && plainJson(node, spellNumber);
  if (text) {
    hidden.set(node, { text, properties: node.properties });
    node.properties = [];
    objects.push(node);
  } else {
    membersOf(node)?.forEach((member) => hide(member, objects, spellNumber));
  }
}

function plainJson(node, spellNumber) {
  if (node.kind === SyntaxKind.NumericLiteral) return spellNumber(node);
  if (node.kind === SyntaxKind.StringLiteral) return JSON.stringify(node.value);
  if (node.kind === SyntaxKind.BooleanLiteral) return String(node.value);
  if (node.kind === SyntaxKind.TypeReference) {
    return node.target.sv === "null" && node.arguments.length === 0 ? "null" : undefined;
  }
  const texts = membersOf(node)?.map((member) => plainJson(member, spellNumber));
  if (!texts || texts.includes(undefined)) return undefined;
  if (node.kind === SyntaxKind.ArrayLiteral) return `[${texts}]`;
  return `{${node.properties.map(({ id }, index) => `${JSON.stringify(id.sv)}:${texts[index]}`)}}`;
}

function restore(node) {
  if (!hidden.has(node)) return;
  node.properties = hidden.get(node).properties;
  hidden.delete(node);
  adopt(node);
}

/** The binder, which gives each node its parent, may have passed already. */
function adopt(parent) {
  visitChildren(parent, (child) => {
    child.parent = parent;
    adopt(child);
  });
}
