import { vectorAdapters as example } from "./client-adapters.js";
import { WireClient } from "./client.js";
import { wireAdapters } from "./generated.js";

const url = process.env["VECTOR_CONFORMANCE_SERVER_URL"] ?? "";

export const vectorAdapters = {
  ...example,
  ...wireAdapters(new WireClient(url, fetch)),
};
