// Usage: node outline.mjs outline|errors TEXTS.json
// TEXTS.json maps real paths to texts. `outline` prints where their models and decorators stand,
// and `errors` what the compiler says of them as one program. Offsets count UTF-16 units.
import { readFileSync } from "node:fs";
import * as tsp from "@typespec/compiler";
import { SyntaxKind, parse } from "@typespec/compiler/ast";
import { host } from "./host.mjs";

const [mode, request] = process.argv.slice(2);
const texts = JSON.parse(readFileSync(request, "utf8"));

const range = ({ pos, end }) => ({ start: pos, end });

function path(node) {
  if (node.kind === SyntaxKind.TypeReference) return node.arguments.length ? [] : path(node.target);
  if (node.kind === SyntaxKind.MemberExpression) return [...path(node.base), node.id.sv];
  return node.kind === SyntaxKind.Identifier ? [node.sv] : [];
}

function argument(node) {
  const found = range(node);
  if (node.kind === SyntaxKind.BooleanLiteral) found.value = node.value;
  if (node.kind === SyntaxKind.StringLiteral) {
    Object.assign(found, { value: node.value, identifier: tsp.printIdentifier(node.value) });
  }
  if (node.kind === SyntaxKind.ObjectLiteral && node.properties.every((each) => each.id)) {
    found.members = node.properties.map(({ id, value }) => [tsp.printIdentifier(id.sv), argument(value)]);
  }
  return found;
}

function use(node, scope, target) {
  return {
    start: node.pos,
    end: node.end,
    name: path(node.target).join("."),
    scope,
    target,
    arguments: node.arguments.map(argument),
    docs: (node.docs ?? []).map(range),
    has_directives: Boolean(node.directives?.length),
  };
}

function visit(statements, outer, found) {
  let scope = outer;
  for (const node of statements) {
    if (node.kind === SyntaxKind.NamespaceStatement) {
      let last = node;
      const inner = [...scope, node.id.sv];
      while (last.statements && !Array.isArray(last.statements)) {
        last = last.statements;
        inner.push(last.id.sv);
      }
      if (last.statements) visit(last.statements, inner, found);
      else scope = inner;
    } else if (node.kind === SyntaxKind.UsingStatement) {
      found.usings.push(path(node.name));
    } else if (node.kind === SyntaxKind.AugmentDecoratorStatement) {
      found.uses.push(use(node, scope, path(node.targetType)));
    } else if (node.kind === SyntaxKind.ModelStatement) {
      found.uses.push(...node.decorators.map((each) => use(each, scope, [node.id.sv])));
      found.models.push({
        path: [...scope, node.id.sv],
        name_start: node.id.pos,
        end: node.end,
        is_bare: !(node.extends || node.is || node.properties.length || node.templateParameters.length),
      });
    }
  }
  return found;
}

function outline(text) {
  const script = parse(text, { comments: true, docs: true });
  const errors = script.parseDiagnostics.filter((each) => each.severity === "error");
  return {
    errors: errors.map(({ target, message }) => [target.pos ?? 0, message]),
    comments: script.comments.map(range),
    ...visit(errors.length ? [] : script.statements, [], { models: [], uses: [], usings: [] }),
  };
}

async function errors() {
  const readFile = async (file) =>
    file in texts ? tsp.createSourceFile(texts[file], file) : host.readFile(file);
  const [main, ...additionalImports] = Object.keys(texts);
  const program = await tsp.compile({ ...host, readFile }, main, { additionalImports, noEmit: true });
  return program.diagnostics
    .filter((each) => each.severity === "error")
    .map(({ target, message }) => {
      const { file, pos } = tsp.getSourceLocation(target) ?? {};
      return [file?.path ?? main, pos ?? 0, message];
    });
}

const answer = mode === "errors" ? await errors() : Object.values(texts).map(outline);
process.stdout.write(JSON.stringify(answer));
