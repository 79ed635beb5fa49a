/** The keys and indexes that lead to a value. */
export type Path = readonly (string | number)[];

/** A value does not load or save. */
export class ShapeError extends TypeError {
  override readonly name = "ShapeError";
  readonly path: Path;
  readonly problem: string;

  constructor(path: Path, problem: string) {
    super(path.length ? `${shown(path)}: ${problem}` : problem);
    this.path = path;
    this.problem = problem;
  }

  /** The path as a JSON Pointer. */
  get pointer(): string {
    return this.path
      .map((step) => String(step).replaceAll("~", "~0").replaceAll("/", "~1"))
      .map((step) => `/${step}`)
      .join("");
  }
}

/** Returns a path as in `tools[0].name`. */
function shown(path: Path): string {
  return path
    .map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`))
    .join("")
    .replace(/^\./, "");
}

/** A response that is no declared success, with its status and body as they came. */
export class HttpError extends Error {
  override readonly name = "HttpError";
  readonly status: number;
  readonly body: Uint8Array;
  readonly contentType: string;
  /** From a client, the response's headers, by their names in lower case. */
  headers: Record<string, string> = {};
  /** From a client, the body as the error that is declared for the status, if it loads. */
  model: unknown = undefined;

  constructor(
    status: number,
    body: Uint8Array | string = "",
    contentType = "",
    cause?: unknown,
  ) {
    super(`HTTP status ${status}`, cause === undefined ? {} : { cause });
    this.status = status;
    this.body =
      typeof body === "string" ? new TextEncoder().encode(body) : body;
    this.contentType = contentType;
  }

  /** The body, read as UTF-8. */
  get text(): string {
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(this.body);
  }
}

/** A value would not arrive unchanged, so nothing was sent. */
export class RefusedError extends Error {
  override readonly name = "RefusedError";
  /** The parameter's name in HTTP. */
  readonly parameter: string;

  constructor(parameter: string, reason: string) {
    super(`${parameter} cannot be sent: ${reason}`);
    this.parameter = parameter;
  }
}

/** The errors that a client got from its fetch. None of them is an operation's own. */
export const transportErrors = new WeakSet<object>();
