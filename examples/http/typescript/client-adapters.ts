import { NotesClient, RenderApiClient } from "./client.js";
import { notesAdapters, renderApiAdapters } from "./generated.js";

const url = process.env["VECTOR_CONFORMANCE_SERVER_URL"] ?? "";

export const vectorAdapters = {
  ...renderApiAdapters(new RenderApiClient(url, fetch)),
  ...notesAdapters(new NotesClient(url, fetch)),
};
