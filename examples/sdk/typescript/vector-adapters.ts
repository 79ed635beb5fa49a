import { ApiError, Client } from "./notes";

// An error's payload is its `typraVector`.
Object.defineProperty(ApiError.prototype, "typraVector", {
  get() {
    return { status: this.status, code: this.code };
  },
});

/** The steps of a scenario share one client. */
const adapter = (call: (client: Client, input: any) => unknown) => ({
  invoke: (input: any, ctx: any) =>
    call((ctx.state.client ??= new Client(ctx.serverUrl, "made-up")), input),
});

export const vectorAdapters = {
  "Notes.get": adapter((client, input) => client.get(input.id)),
  "Notes.create": adapter((client, input) => client.create(input.text)),
  "Notes.list": adapter((client) => client.list()),
  "Notes.changes": adapter((client) => client.changes()),
};
