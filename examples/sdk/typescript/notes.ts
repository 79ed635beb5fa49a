// A client for a notes service.
import { setTimeout as sleep } from "node:timers/promises";

const TRIES = 3;

export interface Note {
  id: number;
  text: string;
}

export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
  ) {
    super(`${status} ${code}`);
  }
}

export class Client {
  constructor(
    private readonly url: string,
    private readonly token: string,
  ) {}

  async get(id: number): Promise<Note> {
    return (await this.send(`/notes/${id}`)).json();
  }

  async create(text: string): Promise<Note> {
    return (await this.send("/notes", JSON.stringify({ text }))).json();
  }

  async *list(): AsyncGenerator<Note> {
    for (let query = ""; ; ) {
      const page = await (await this.send(`/notes${query}`)).json();
      yield* page.notes;
      if (!page.next) return;
      query = `?${new URLSearchParams({ after: page.next })}`;
    }
  }

  async *changes(): AsyncGenerator<Note> {
    const { body } = await this.send("/changes");
    let unfinished = "";
    for await (const text of body!.pipeThrough(new TextDecoderStream())) {
      const lines = (unfinished + text).split("\n");
      unfinished = lines.pop()!;
      yield* lines.map((line) => JSON.parse(line));
    }
  }

  private async send(path: string, body?: string): Promise<Response> {
    const method = body ? "POST" : "GET";
    const headers = {
      authorization: `Bearer ${this.token}`,
      "content-type": "application/json",
    };
    for (let tries = 1; ; tries++) {
      const response = await fetch(this.url + path, { method, headers, body });
      if (response.ok) return response;
      const { code } = await response.json();
      if (response.status !== 503 || tries === TRIES) {
        throw new ApiError(response.status, code);
      }
      await sleep(1000 * Number(response.headers.get("retry-after") ?? 1));
    }
  }
}
