/** A response that is no declared success, with its status and body as they came. */
export class HttpError extends Error {
  override readonly name = "HttpError";
  readonly status: number;
  readonly body: Uint8Array;
  readonly contentType: string;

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

  /** What a vector's `expectedError` is compared with. */
  get typraVector(): { status: number; body: unknown } {
    const { status, text } = this;
    const isJson = /^(application\/|[^;]*\+)json\s*(;|$)/i.test(
      this.contentType,
    );
    try {
      new TextDecoder("utf-8", { fatal: true }).decode(this.body); // JSON is UTF-8.
      return { status, body: isJson ? parseJson(text) : text };
    } catch {
      return { status, body: text };
    }
  }
}

/** The errors that a client got from its fetch. None of them is an operation's own. */
export const transportErrors = new WeakSet<object>();
