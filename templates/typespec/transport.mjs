// Reports how @typespec/http resolves routes, bodies, visibility, credentials and servers.
import * as tsp from "#compiler";
import { errors } from "./host.mjs";

const PHASES = ["Read", "Create", "Update", "Delete", "Query"];

/** Returns a type and the interface and namespaces around it, the nearest first. */
const outwards = (type) => (type ? [type, ...outwards(type.interface ?? type.namespace)] : []);

/** Tells whether a response's header or status is declared inside the type of its body. */
function hasMetadataInBody(parts) {
  const bodies = parts.filter(({ kind }) => kind === "body" || kind === "bodyRoot");
  const root = bodies.map(({ path }) => path).sort((a, b) => b.length - a.length)[0] ?? [];
  const isInside = (path) => path.length > 1 && root.every((name, index) => path[index] === name);
  return parts.some(({ kind, path }) => !kind.startsWith("body") && isInside(path));
}

/** Returns what to ask about a program, if it imports the library. `id` numbers a type. */
export async function transportOf(program, id) {
  const standard = program.getGlobalNamespaceType().namespaces.get("TypeSpec");
  if (!standard?.namespaces.has("Http")) return undefined;
  const http = await import("@typespec/http");
  const { isMergePatch } = await import("@typespec/http/experimental/merge-patch");
  const views = new Map();

  /** Tells a property that a template such as MergePatchUpdate has made, or a copy of one. */
  const isPatched = (each) =>
    Boolean(each) && (isMergePatch(program, each.model) || isPatched(each.sourceProperty));

  /** Names a visibility, such as CreateOrUpdate. */
  function view(visibility) {
    const name = PHASES.filter((each) => visibility & http.Visibility[each]).join("Or") || "Bare";
    views.set(name, visibility);
    return name;
  }

  const part = ({ kind, path, options, property }) => ({
    kind,
    path: path.map(String),
    is_required: !property.optional && !property.defaultValue && !property.type.indexer,
    is_constant: property.type.kind === "String",
    encoding: tsp.getEncode(program, property)?.encoding,
    ...options,
  });

  function body(found) {
    if (!found) return undefined;
    const piece = (each) => ({
      name: each.name ?? "",
      property: each.property?.name ?? "",
      is_list: each.multi,
      body: body(each.body),
      headers: each.headers.map(part),
    });
    return {
      kind: found.bodyKind,
      type: id(found.type),
      content_types: found.contentTypes,
      property: found.property?.name,
      type_property: found.contentTypeProperty?.name,
      pieces: found.parts?.map(piece),
    };
  }

  function responses({ statusCodes, responses, type }) {
    const header = ([name, property]) => ({
      name,
      model: id(property.model),
      property: property.name,
    });
    return responses.map((each) => ({
      status: statusCodes.start ? `${statusCodes.start}-${statusCodes.end}` : String(statusCodes),
      type: id(type),
      headers: Object.entries(each.headers ?? {}).map(header),
      body: body(each.body),
      has_metadata_in_body: each.body?.bodyKind === "single" && hasMetadataInBody(each.properties),
    }));
  }

  /** Returns the address of the nearest @server, with the defaults of its variables filled in. */
  function address(operation) {
    const servers = outwards(operation).map((each) => http.getServers(program, each));
    // Decorators are applied from the bottom, so the one that stands first is the last.
    const server = servers.find((each) => each?.length)?.at(-1);
    return server?.url.replace(/\{([^{}]*)\}/g, (variable, name) => {
      const { type, defaultValue } = server.parameters.get(name) ?? {};
      return defaultValue ? tsp.serializeValueAsJson(program, defaultValue, type) : variable;
    });
  }

  function describe(operation) {
    const [found, diagnostics] = http.getHttpOperation(program, operation);
    errors.push(...diagnostics.filter((each) => each.severity === "error"));
    const scheme = ({ id, type, scheme, name, in: where }) => ({ id, type, scheme, name, where });
    const options = http.getAuthenticationForOperation(program, operation)?.options ?? [];
    const visibility = http.resolveRequestVisibility(program, operation, found.verb);
    const cookies = diagnostics.filter(({ code }) => code.endsWith("response-cookie-not-supported"));
    return {
      verb: found.verb,
      template: found.uriTemplate,
      parts: found.parameters.properties.map(part),
      body: body(found.parameters.body),
      responses: found.responses.flatMap(responses),
      request_view: view(visibility),
      is_partial: Boolean(visibility & http.Visibility.Patch && visibility & http.Visibility.Update),
      response_cookies: cookies.map(({ target }) => target.name),
      response_view: view(http.Visibility.Read),
      auth: options.map((each) => each.schemes.map(scheme)),
      address: address(operation),
    };
  }

  return {
    isPatched,
    describe,
    /** Tells whether a namespace around a type is a service, or has a route or a server. */
    isRouted: (type) =>
      outwards(type).some(
        (each) =>
          http.getRoutePath(program, each) ||
          http.getServers(program, each) ||
          tsp.isService(program, each),
      ),
    /** Returns T for HttpPart<T>. */
    contentOf: (type) => http.getHttpPart(program, type)?.type,
    /** Returns the views, of the operations described so far, that lack a property. */
    hiddenIn: (property) =>
      [...views.keys()].filter((name) => !http.isVisible(program, property, views.get(name))),
  };
}
