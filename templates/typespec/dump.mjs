// Usage: node dump.mjs FILE...
// Compiles the files as one program, and prints what it declares. Python makes sense of it.
import "./tuning.mjs";
import * as tsp from "#compiler";
import { facts, undecodable } from "./evidence.mjs";
import { at, errors, files, host } from "./host.mjs";
import { hiddenJson } from "./literals.mjs";
import { spell } from "./numbers.mjs";
import { transportOf } from "./transport.mjs";
import { isSettled, latestOf, versioned } from "./versions.mjs";

const [main, ...additionalImports] = process.argv.slice(2);
const program = await tsp.compile(host, main, { additionalImports, noEmit: true });
const ids = new Map();
const types = [];
const http = await transportOf(program, id);
const latest = await latestOf(program);
const properties = new Map();

function json(value) {
  switch (value.valueKind) {
    case "ObjectValue": {
      const member = ([key, property]) => `${JSON.stringify(key)}:${json(property.value)}`;
      return hiddenJson(value.node) ?? `{${[...value.properties].map(member)}}`;
    }
    case "ArrayValue":
      return `[${value.values.map(json)}]`;
    case "NumericValue":
      return spell(value.value);
    case "EnumValue":
      return JSON.stringify(value.value.value ?? value.value.name);
    case "ScalarValue":
      return JSON.stringify(tsp.serializeValueAsJson(program, value, value.type));
    default:
      return JSON.stringify(value.value);
  }
}

const nameOf = (decorator) => decorator.definition?.name ?? "";
const isHttp = ({ definition }) =>
  /^TypeSpec\.(Http|Rest)\b/.test(definition ? tsp.getNamespaceFullName(definition.namespace) : "");
const inOrder = (a, b) => (a.node?.pos ?? 0) - (b.node?.pos ?? 0);

/** Returns the first argument of each use of a decorator, in the order in which they stand. */
function argumentsOf(type, name) {
  const uses = type.decorators.filter((decorator) => nameOf(decorator) === name);
  return uses.sort(inOrder).map((use) => use.args[0]);
}

const BULKY = ["", "@doc", "@example", "@opExample", "@sample", "@vector", "@encode", "@indexer"];

/** Returns the uses of decorators, in the order in which they stand, with their arguments. */
function uses(type) {
  const argument = ({ value }) => {
    if (value.entityKind === "Value") return json(value);
    return JSON.stringify(value.kind === "Scalar" ? id(value) : null);
  };
  return (type.decorators ?? [])
    .filter((each) => !isHttp(each) && !BULKY.includes(nameOf(each)))
    .sort(inOrder)
    .map((each) => [nameOf(each), `[${each.args.map(argument)}]`]);
}

/** An alias has no type of its own, so what it stands for takes its name. */
function aliasOf(type) {
  const statement = type.node?.parent;
  const isAlias = statement?.kind === tsp.SyntaxKind.AliasStatement && /^(Union|Model)$/.test(type.kind);
  return isAlias && statement.templateParameters.length === 0 ? statement.id.sv : "";
}

function namespaceOf({ namespace }) {
  return namespace?.name ? [...namespaceOf(namespace), namespace.name] : [];
}

function common(type) {
  const encode = tsp.getEncode(program, type);
  const isApplied = (each) => each.definition?.namespace.name === "Versioning" && isSettled(type);
  return {
    name: (typeof type.name === "string" && type.name) || aliasOf(type),
    namespace: namespaceOf(type),
    uses: uses(type),
    encode: encode && [encode.encoding ?? "", id(encode.type)],
    doc: tsp.getDoc(program, type) ?? "",
    at: at(type),
    decorators: (type.decorators ?? []).filter((each) => !isHttp(each) && !isApplied(each)).map(nameOf),
    is_http: (type.decorators ?? []).some(isHttp),
  };
}

/** Tells whether a property was declared in a model, and not among an operation's parameters. */
function isSpread({ sourceProperty }) {
  return Boolean(sourceProperty && (sourceProperty.model?.name || isSpread(sourceProperty)));
}

function property(each) {
  const found = {
    ...common(each),
    wire_name: tsp.resolveEncodedName(program, each, "application/json"),
    type: id(each.type),
    shown: tsp.getTypeName(each.type, { nameOnly: true, printable: true }),
    optional: each.optional,
    is_spread: isSpread(each),
    default: each.defaultValue ? json(each.defaultValue) : null,
    samples: argumentsOf(each, "@sample").map(({ value }) => json(value)),
  };
  properties.set(found, each);
  return found;
}

function particulars(type) {
  switch (type.kind) {
    case "Model":
      return {
        properties: [...type.properties.values()].map(property),
        base: type.baseModel && id(type.baseModel),
        derived: type.derivedModels.filter(isFinished).map(id),
        spreads: type.sourceModels.map(({ model }) => id(model)),
        key: type.indexer?.key.name,
        item: type.indexer && id(type.indexer.value),
        discriminator: tsp.getDiscriminator(program, type)?.propertyName,
        is_error: tsp.isErrorModel(program, type),
      };
    case "Scalar":
      return { base: type.baseScalar && id(type.baseScalar) };
    case "Union": {
      const options = tsp.getDiscriminatedUnion(program, type)[0]?.options;
      const variant = (each) => [typeof each.name === "string" ? each.name : "", id(each.type)];
      return {
        variants: [...type.variants.values()].map(variant),
        discriminator: options?.discriminatorPropertyName,
        envelope: options?.envelope === "object" ? options.envelopePropertyName : undefined,
      };
    }
    case "Enum":
      return { variants: [...type.members.values()].map((member) => [member.name, id(member)]) };
    case "EnumMember":
      if (typeof type.value !== "number") return { literal: JSON.stringify(type.value ?? type.name) };
      return { literal: spell({ asNumber: () => type.value }) };
    case "Number":
      return { literal: spell(type.numericValue) };
    case "UnionVariant":
    case "ModelProperty":
      return { base: id(type.type) };
    default:
      return { literal: JSON.stringify(type.value ?? type.stringValue) };
  }
}

function id(given) {
  const type = http?.contentOf(given) ?? given;
  if (!ids.has(type)) {
    ids.set(type, ids.size);
    const filled = type.templateMapper?.args.filter((each) => each.entityKind === "Type") ?? [];
    types[ids.get(type)] = {
      kind: type.kind,
      ...common(type),
      is_standard: type.namespace?.name === "TypeSpec",
      arguments: filled.map(id),
      ...particulars(type),
    };
  }
  return ids.get(type);
}

function isFinished(type) {
  return !tsp.isTemplateDeclaration(type);
}

/** Returns values as lists, one for each run of them in a file, with a line for each value. */
function inLists(values, node) {
  const runs = [];
  for (const value of values) {
    const place = at(value.node ?? node);
    if (runs.at(-1)?.at.file !== place.file) runs.push({ at: place, texts: [], lines: [], columns: [] });
    const { texts, lines, columns } = runs.at(-1);
    texts.push(json(value));
    lines.push(place.line);
    columns.push(place.column);
  }
  return runs.map(({ texts, ...rest }) => ({ json_text: `[${texts.join(",\n")}]`, ...rest }));
}

function vectors(operation) {
  return argumentsOf(operation, "@vector").flatMap(({ value, node }) => {
    if (value.valueKind === "StringValue") {
      return [{ json_text: value.value, at: at(value.type.node ?? node) ?? at(node) }];
    }
    return inLists(value.valueKind === "ArrayValue" ? value.values : [value], node);
  });
}

function servesHttp(type, operations) {
  if (!http) return false;
  const variants = (each) => (each.kind === "Union" ? [...each.variants.values()].map((v) => v.type) : [each]);
  const messages = operations.flatMap((each) => [each.parameters, ...variants(each.returnType)]);
  const members = messages.filter((each) => each.kind === "Model").flatMap((each) => [...each.properties.values()]);
  const isMarked = [type, ...operations, ...members].some((each) => each.decorators.some(isHttp));
  return type.kind === "Namespace" || isMarked || http.isRouted(type);
}

/** Describes an interface, or the operations that stand directly in a namespace. */
function contract(type, operations) {
  const isServed = servesHttp(type, operations);
  const effects = (each) => argumentsOf(each, "@effect").map(({ jsValue }) => jsValue);
  const shown = (each) => tsp.getTypeName(each, { nameOnly: true, printable: true });
  return {
    ...common(type),
    operations: operations.map((each) => ({
      ...common(each),
      parameters: id(each.parameters),
      returns: id(each.returnType),
      shown: [each.returnType, ...[...each.parameters.properties.values()].map((p) => p.type)].map(shown),
      effects: Object.assign({}, ...effects(each)),
      vectors: vectors(each),
      http: isServed ? http.describe(each) : null,
    })),
  };
}

function visit(namespace, found) {
  const own = (members) => [...members.values()].filter(isFinished).filter(isUsers);
  const declared = [namespace.models, namespace.enums, namespace.unions].flatMap(own);
  found.declared.push(...declared.map(id));
  const loose = own(namespace.operations);
  if (loose.length > 0 && http) {
    const name = namespace.name || "Service";
    found.interfaces.push({ ...contract(namespace, loose), name, at: at(loose[0]) });
  } else {
    found.loose_operations.push(...loose.map(common));
  }
  for (const each of own(namespace.interfaces)) {
    found.interfaces.push(contract(each, [...each.operations.values()]));
  }
  for (const inner of namespace.namespaces.values()) visit(latest(inner), found);
  return found;
}

function isUsers(type) {
  return files.includes(at(type)?.file);
}

errors.push(...program.diagnostics.filter((each) => each.severity === "error"));
const found = { versioned, declared: [], interfaces: [], loose_operations: [] };
if (errors.length === 0) visit(program.getGlobalNamespaceType(), found);
for (const [shown, each] of http ? properties : []) {
  shown.hidden_in = http.hiddenIn(each);
  shown.is_patched = http.isPatched(each);
}
const listed = errors.map(({ message, target }) => [at(target), message]);
process.stdout.write(JSON.stringify({ files, facts, undecodable, errors: listed, types, ...found }));
