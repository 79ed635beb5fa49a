import { rendererAdapters, sampleRoundTrips } from "./contract-adapters.js";
import { TemplateRenderer } from "./renderer.js";

export const vectorAdapters = {
  ...rendererAdapters(new TemplateRenderer()),
  ...sampleRoundTrips(),
};
