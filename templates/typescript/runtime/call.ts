/** The global `fetch`, or a function around it that adds retries or a time-out. */
export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

type Members = Record<string, unknown>;
type Credentials = Record<string, string | undefined>;
/** An object that has been taken apart is a Map. */
type Saved = unknown;

interface Place {
  in: "path" | "query" | "header" | "cookie";
  name: string;
  at: string[];
  kind: string;
  isList?: true;
  first?: string;
  between?: string;
  pair?: string;
  delimiter?: string;
  isReserved?: true;
  mayBeEmpty?: true;
}

interface Payload {
  form: "json" | "text" | "binary" | "multipart";
  type: string;
  at?: string[];
  typeAt?: string[];
  nameAt?: string[];
  parts?: Part[];
}

interface Part extends Payload {
  key: string;
  name: string;
  isList?: true;
}

interface Operation {
  verb: string;
  path: (string | number)[];
  query?: string;
  accept?: string;
  address?: string;
  arguments: string;
  places?: Place[];
  request?: Payload;
  full?: number[];
  bare?: number[];
  result?: string;
  response?: Payload;
  headers?: Place[];
  errors?: [low: number, high: number, entry: string][];
  auth?: (Place & { scheme: string; isBase64?: true })[][];
}

const UTF8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const LITERAL = /^(true|false|-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?)$/;

function refuse(name: string, reason: string): never {
  throw new _types.RefusedError(name, reason);
}

function opened(saved: Saved): Map<string, Saved> {
  return saved instanceof Map ? saved : table.membersOf(saved as object);
}

/** Removes the value at some keys, and returns it. */
function take(saved: Saved, at: string[] = []): Saved {
  const [key, ...rest] = at;
  if (key === undefined) return saved;
  const members = saved as Map<string, Saved>;
  const value = members.get(key);
  if (!rest.length) members.delete(key);
  if (!rest.length) return value;
  if (value === undefined || value === null) return undefined;
  return take(members.set(key, opened(value)).get(key), rest);
}

function put(found: Members, [key, ...rest]: string[], value: unknown): void {
  if (rest.length) put((found[key!] ??= {}) as Members, rest, value);
  else found[key!] = value;
}

function jsonOf(saved: Saved): string {
  if (!(saved instanceof Map)) return table.stringify(saved);
  const members = [...saved].map(
    ([key, each]) => `${JSON.stringify(key)}:${jsonOf(each)}`,
  );
  return `{${members}}`;
}

function spelled(saved: Saved): string {
  return typeof saved === "string" ? saved : table.stringify(saved);
}

/** Spells each item, as its value or as a key and a value. */
function itemsOf(place: Place, value: Saved): string[][] {
  if (value === undefined || value === null) return [];
  if (!place.pair && !place.isList) return [[spelled(value)]];
  const items = place.pair
    ? [...opened(value)].map(([key, each]) => [key, spelled(each)])
    : table.itemsOf(value as unknown[]).map((each) => [spelled(each)]);
  if (!items.length && !place.mayBeEmpty) {
    refuse(place.name, "it is empty, and would look absent");
  }
  const mark = place.delimiter;
  if (mark && items.flat().some((text) => !text || text.includes(mark))) {
    refuse(place.name, `an element is empty, or holds "${mark}"`);
  }
  return items;
}

function percent(mark: string): string {
  return `%${mark.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
}

function trimmed(name: string, text: string): string {
  if (!/[^ -~]|^ | $/.test(text)) return text;
  return refuse(name, "it is not trimmed, printable ASCII");
}

function escaped(place: Place, text: string): string {
  if (/^[\w.~-]*$/.test(text)) return text;
  if (place.in === "header") return trimmed(place.name, text);
  if (place.in === "cookie") {
    if (!/[^!-~]|[",;\\]/.test(text)) return text;
    refuse(place.name, "it holds a character that a cookie cannot");
  }
  if (place.isReserved) return encodeURI(text).replace(/[?#]/g, percent);
  return encodeURIComponent(text).replace(/[!'()*]/g, percent);
}

function base64Of(bytes: Uint8Array): string {
  let text = "";
  for (let start = 0; start < bytes.length; start += 8192) {
    text += String.fromCharCode(...bytes.subarray(start, start + 8192));
  }
  return btoa(text);
}

function bytesOf(base64: string) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

type Content = string | ReturnType<typeof bytesOf> | Blob;

/** Returns the content type and the content of a body. */
function written(payload: Payload, saved: Saved): [string, Content] | null {
  const given = payload.typeAt && take(saved, payload.typeAt);
  const value = take(saved, payload.at);
  if (value === undefined) return null;
  const type = trimmed("body", (given as string | undefined) || payload.type);
  if (payload.form === "json") return [type, jsonOf(value)];
  if (payload.form === "text") return [type, value as string];
  if (payload.form === "binary") return [type, bytesOf(value as string)];
  const random = crypto.getRandomValues(new Uint32Array(4));
  const boundary = random.join("-");
  const members = opened(value);
  const pieces = (payload.parts ?? []).flatMap((part) => {
    const member = members.get(part.key);
    if (member === undefined) return [];
    const all = part.isList ? table.itemsOf(member as unknown[]) : [member];
    return all.flatMap((each) => [`--${boundary}\r\n`, ...partOf(part, each)]);
  });
  const content = new Blob([...pieces, `--${boundary}--\r\n`]);
  return [`${payload.type}; boundary=${boundary}`, content];
}

function partOf(part: Part, value: Saved): Content[] {
  const quoted = (text: string) => `"${text.replace(/["\\\r\n]/g, percent)}"`;
  const saved = part.at ? opened(value) : value;
  let head = `Content-Disposition: form-data; name=${quoted(part.name)}`;
  if (part.nameAt || part.form === "binary") {
    const name = part.nameAt && take(saved, part.nameAt);
    head += `; filename=${quoted((name as string | undefined) || part.name)}`;
  }
  const [type, content] = written(part, saved) ?? [part.type, ""];
  return [`${head}\r\nContent-Type: ${type}\r\n\r\n`, content, "\r\n"];
}

/** One request. Making it throws RefusedError. */
class Call {
  readonly #segments = new Map<string, string>();
  readonly #query: string[] = [];
  readonly #cookies: string[] = [];
  readonly headers: [string, string][] = [];
  readonly body: Content | null = null;
  readonly target: string;

  constructor(operation: Operation, given: Members, secrets: Credentials) {
    const { places = [], request, accept } = operation;
    const saved = savedArguments(operation, given);
    if (operation.query) this.#query.push(operation.query);
    for (const place of places) this.#place(place, take(saved, place.at));
    const option = operation.auth?.find((all) =>
      all.every(({ scheme }) => typeof secrets[scheme] === "string"),
    );
    for (const place of option ?? []) {
      const secret = secrets[place.scheme]!;
      const bytes = place.isBase64 && new TextEncoder().encode(secret);
      this.#place(place, bytes ? base64Of(bytes) : secret);
    }
    const content = request && written(request, saved);
    if (content) this.headers.push(["content-type", content[0]]);
    if (content) this.body = content[1];
    if (accept) this.headers.push(["accept", accept]);
    if (this.#cookies.length) {
      this.headers.push(["cookie", this.#cookies.join("; ")]);
    }
    const path = operation.path.map((each) =>
      typeof each === "string" ? each : this.#segments.get(places[each]!.name),
    );
    const query = this.#query.length ? `?${this.#query.join("&")}` : "";
    // After an empty address, two slashes would make a host of a value.
    this.target = path.join("").replace(/^\/+/, "/") + query;
  }

  #place(place: Place, value: Saved): void {
    const { name, first = "", between, pair } = place;
    const items = itemsOf(place, value);
    if (!items.length) return;
    const texts = items.map((item) => item.map((each) => escaped(place, each)));
    const text = first + texts.map((item) => item.join(pair)).join(between);
    if (place.in === "query") this.#query.push(text);
    if (place.in === "header") this.headers.push([name, text]);
    if (place.in === "cookie") this.#cookies.push(`${name}=${text}`);
    if (place.in !== "path") return;
    if (items.some((item) => !item.join()) || /(^|\/)\.\.?(\/|$)/.test(text)) {
      refuse(name, "it would change the path");
    }
    this.#segments.set(name, text);
  }
}

function savedArguments(operation: Operation, given: Members): Saved {
  try {
    return opened(table.save(operation.arguments, given));
  } catch (error) {
    if (!(error instanceof _types.ShapeError)) throw error;
    const { path } = error;
    const place = operation.places?.find(({ at }) =>
      at.every((key, index) => key === path[index]),
    );
    return refuse(place?.name ?? "body", error.message);
  }
}

/** Returns the JSON value of a header. What it cannot read stays text, and fails to load. */
function parsed(place: Place, text: string): unknown {
  const one = (each: string) =>
    place.kind !== "string" && LITERAL.test(each) ? each : JSON.stringify(each);
  if (!place.isList) return _types.parseJson(one(text));
  const items = text ? text.split(place.delimiter!) : [];
  return _types.parseJson(`[${items.map((each) => one(each.trim()))}]`);
}

function loaded(operation: Operation, response: Response, body: Uint8Array) {
  const { result = "", response: payload, headers } = operation;
  const found: Members = Object.create(null);
  if (payload && operation.full?.includes(response.status)) {
    const isJson = payload.form === "json";
    const text = payload.form === "binary" ? base64Of(body) : UTF8.decode(body);
    if (!payload.at) {
      return isJson ? table.fromJson(result, text) : table.load(result, text);
    }
    put(found, payload.at, isJson ? _types.parseJson(text) : text);
    const type = response.headers.get("content-type");
    if (type && payload.typeAt) {
      put(found, payload.typeAt, type.replace(/\s*;\s*charset=utf-8$/i, ""));
    }
  } else if (!headers) {
    return result ? null : undefined;
  }
  for (const place of headers ?? []) {
    const text = response.headers.get(place.name);
    if (text === null && !place.mayBeEmpty) continue;
    put(found, place.at, parsed(place, text ?? ""));
  }
  return table.load(result, { ...found });
}

function resultOf(operation: Operation, response: Response, body: Uint8Array) {
  const { status, headers } = response;
  const { full, bare, errors } = operation;
  const declared = errors?.find(([a, b]) => a <= status && status <= b);
  let model: unknown;
  let cause: unknown;
  try {
    if (full?.includes(status) || bare?.includes(status)) {
      return loaded(operation, response, body);
    }
    if (declared) model = table.fromJson(declared[2], UTF8.decode(body));
  } catch (error) {
    cause = error;
  }
  const contentType = headers.get("content-type") ?? "";
  const failure = new _types.HttpError(status, body, contentType, cause);
  headers.forEach((value, name) => (failure.headers[name] = value));
  failure.model = model;
  throw failure;
}

/** Sends the calls of one client. */
class Caller {
  readonly #baseUrl: string | undefined;
  readonly #fetch: Fetch;
  readonly #credentials: Credentials;

  constructor(
    baseUrl: string | URL | undefined,
    fetch: Fetch,
    credentials: Credentials = {},
  ) {
    this.#baseUrl = baseUrl?.toString().replace(/\/+$/, "");
    this.#fetch = fetch;
    this.#credentials = credentials;
  }

  async call<T>(
    key: string,
    given: Members,
    signal: AbortSignal | null = null,
  ): Promise<T> {
    const operation = operations[key]!;
    const whole = table.withDefaults(operation.arguments, given);
    const call = new Call(operation, whole, this.#credentials);
    const url = (this.#baseUrl ?? operation.address ?? "") + call.target;
    const init: RequestInit = {
      method: operation.verb,
      // An object, since a function around fetch commonly adds to the headers by spreading them.
      headers: Object.fromEntries(call.headers),
      body: call.body,
      redirect: "manual",
      signal,
    };
    const fetch = this.#fetch;
    let response: Response;
    let body: Uint8Array;
    try {
      response = await fetch(url, init);
      body = new Uint8Array(await response.arrayBuffer());
    } catch (error) {
      if (error === Object(error)) _types.transportErrors.add(error as object);
      else if (!signal?.aborted)
        throw new TypeError("fetch failed", { cause: error });
      throw error;
    }
    return resultOf(operation, response, body) as T;
  }
}
