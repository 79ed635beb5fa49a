import { SentClient, ServedClient } from "./client.js";
import { HttpError } from "./contracts.js";
import { sentAdapters, servedAdapters } from "./generated.js";

const url = process.env["VECTOR_CONFORMANCE_SERVER_URL"] ?? "";
const served = new ServedClient(url, fetch, { BearerAuth: "t" });
const sent = new SentClient(url, fetch, { BasicAuth: "u:p", ApiKeyAuth: "k&" });

export const vectorAdapters = {
  ...servedAdapters(served),
  ...sentAdapters(sent),
  "Errors.create": {
    invoke: () =>
      served.create({ password: "p", name: "w" }).catch((error: HttpError) => ({
        model: error.model ?? null,
        trace: error.headers["x-trace"],
      })),
  },
};
