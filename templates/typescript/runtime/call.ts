/** The global `fetch`, or a function around it that adds credentials, retries or a time-out. */
export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

type Members = Record<string, unknown>;

interface ListStyle {
  /** The server takes absence for an empty list. */
  mayBeEmpty?: boolean;
  explode?: boolean;
}

/** The declared successes, and the table's entry for the result. */
interface Successes {
  withBody?: number[];
  without?: number[];
  accept?: string;
  text?: boolean;
  result?: string;
}

const UTF8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

function wellFormed(name: string, text: string): string {
  if (!/\p{Surrogate}/u.test(text)) return text;
  throw new _types.RefusedError(name, "a lone surrogate has no form in UTF-8");
}

function encoded(name: string, text: string): string {
  if (/^[\w.~-]*$/.test(text)) return text;
  return encodeURIComponent(wellFormed(name, text)).replace(
    /[!'()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}

/** Spells a value, or each element of a list. What is left out gives nothing. */
function texts(name: string, json?: string, style: ListStyle = {}): string[] {
  if (json === undefined) return [];
  const value = _types.parseJson(json);
  if (!Array.isArray(value)) return [typeof value === "string" ? value : json];
  if (!value.length && !style.mayBeEmpty) {
    throw new _types.RefusedError(name, "an empty list would look absent");
  }
  const areStrings = value.every((each) => typeof each === "string");
  const all = areStrings ? (value as string[]) : json.slice(1, -1).split(",");
  if (!style.explode && all.some((text) => !text || text.includes(","))) {
    const reason = "an element is empty, or holds a comma";
    throw new _types.RefusedError(name, reason);
  }
  return all;
}

/** One request. `name` is a parameter's name in HTTP, and `key` its key in the saved arguments. */
class Call {
  readonly #saved: Map<string, string>;
  readonly #headers: [string, string][] = [];
  readonly #cookies: string[] = [];
  #target = "";
  #body: string | null = null;

  /** `names` has the key and the name of each argument that is not in the body. */
  constructor(entry: string, given: Members, names: Record<string, string>) {
    try {
      this.#saved = table.saveArguments(entry, given);
    } catch (error) {
      if (!(error instanceof _types.ShapeError)) throw error;
      const key = String(error.path[0]);
      const name = Object.hasOwn(names, key) ? names[key]! : "body";
      throw new _types.RefusedError(name, error.message);
    }
  }

  route(text: string): this {
    this.#target += text;
    return this;
  }

  path(name: string, key: string): this {
    const all = texts(name, this.#saved.get(key));
    const text = all.map((each) => encoded(name, each)).join(",");
    if (text === "" || text === "." || text === "..") {
      throw new _types.RefusedError(name, `"${text}" would change the path`);
    }
    return this.route(text);
  }

  query(name: string, key: string, style: ListStyle = {}): this {
    const all = texts(name, this.#saved.get(key), style).map((each) =>
      encoded(name, each),
    );
    for (const text of style.explode || !all.length ? all : [all.join(",")]) {
      const mark = this.#target.includes("?") ? "&" : "?";
      this.#target += `${mark}${encoded(name, name)}=${text}`;
    }
    return this;
  }

  header(name: string, key: string, style: ListStyle = {}): this {
    const all = texts(name, this.#saved.get(key), style);
    if (all.some((text) => /[^ -~]|^ | $/.test(text))) {
      throw new _types.RefusedError(
        name,
        "a header holds printable ASCII, with no space at either end",
      );
    }
    if (all.length) this.#headers.push([name, all.join(",")]);
    return this;
  }

  cookie(name: string, key: string): this {
    for (const text of texts(name, this.#saved.get(key))) {
      if (/[^!-~]|[",;\\]/.test(text)) {
        throw new _types.RefusedError(
          name,
          'a cookie holds printable ASCII, with no space or ",;\\',
        );
      }
      this.#cookies.push(`${name}=${text}`);
    }
    return this;
  }

  text(key: string): this {
    const [text] = texts("body", this.#saved.get(key));
    if (text === undefined) return this;
    return this.#content("text/plain; charset=utf-8", wellFormed("body", text));
  }

  json(key: string): this {
    const json = this.#saved.get(key);
    return json === undefined ? this : this.#content("application/json", json);
  }

  members(...keys: string[]): this {
    const members = [...this.#saved]
      .filter(([key]) => keys.includes(key))
      .map(([key, json]) => `${JSON.stringify(key)}:${json}`);
    return this.#content("application/json", `{${members}}`);
  }

  #content(type: string, body: string): this {
    this.#headers.push(["content-type", type]);
    this.#body = body;
    return this;
  }

  async send<T>(
    fetch: Fetch,
    method: string,
    baseUrl: string,
    successes: Successes,
    signal: AbortSignal | null = null,
  ): Promise<T> {
    if (successes.accept) this.#headers.push(["accept", successes.accept]);
    if (this.#cookies.length) {
      this.#headers.push(["cookie", this.#cookies.join("; ")]);
    }
    // An object, since a function around fetch commonly adds to the headers by spreading them.
    const headers = Object.fromEntries(this.#headers);
    const init: RequestInit = {
      method,
      headers,
      body: this.#body,
      redirect: "manual",
      signal,
    };
    let response: Response;
    let body: Uint8Array;
    try {
      response = await fetch(baseUrl + this.#target, init);
      body = new Uint8Array(await response.arrayBuffer());
    } catch (error) {
      if (error === Object(error)) _types.transportErrors.add(error as object);
      else if (!signal?.aborted)
        throw new TypeError("fetch failed", { cause: error });
      throw error;
    }
    return resultOf(response, body, successes);
  }
}

function resultOf<T>(
  response: Response,
  body: Uint8Array,
  successes: Successes,
): T {
  const { status } = response;
  const { result } = successes;
  const hasBody = successes.withBody?.includes(status);
  if (successes.without?.includes(status) && !(hasBody && body.length)) {
    return (result ? null : undefined) as T;
  }
  let cause: unknown;
  if (hasBody && result) {
    try {
      const text = UTF8.decode(body);
      if (successes.text) return table.load(result, text);
      return table.fromJson(result, text);
    } catch (error) {
      cause = error;
    }
  }
  const contentType = response.headers.get("content-type") ?? "";
  throw new _types.HttpError(status, body, contentType, cause);
}
