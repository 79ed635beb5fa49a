import { sampleRoundTrips, storeAdapters } from "./generated.js";
import * as models from "./models/index.js";

const store: models.Store = {
  load: (value) => value,
  save: async (value) => value,
  list: async (value) => value,
};

function attempt(
  act: () => unknown,
  show = (e: models.ShapeError): unknown => e.message,
) {
  try {
    return act();
  } catch (error) {
    if (error instanceof models.ShapeError) return show(error);
    throw error;
  }
}

function text(input: { text: string; array: boolean; long: boolean }) {
  const context: models.SaveContext = {
    collectionFormat: input.array ? "array" : "object",
    useShorthand: !input.long,
  };
  return attempt(
    () =>
      models.parseJson(
        models.allToJson(models.allFromJson(input.text), context),
      ),
    (error) => ({ refused: error.path }),
  );
}

function exact(input: string) {
  return attempt(() => models.allToJson(models.allFromJson(input)));
}

function hooks(input: string) {
  const seen = {
    before: [] as string[],
    loaded: 0,
    saving: 0,
    after: [] as string[],
  };
  const model = models.allFromJson(input, {
    preProcess(json, path) {
      seen.before.push(path);
      return json === "$" ? "expanded" : json;
    },
    postProcess(each) {
      seen.loaded++;
      return each;
    },
  });
  const value = models.saveAll(model, {
    preSave(each) {
      seen.saving++;
      return each;
    },
    postSave(json, path) {
      seen.after.push(path);
      return path ? json : { ...(json as object), stamped: true };
    },
  });
  return { value, ...seen };
}

function wire(provider: string) {
  return models.optionsToWire({ maxTokens: 1, seed: 2, other: "x" }, provider);
}

function built() {
  return [
    () => models.saveMessage(models.messageUser("{author}")),
    () => models.saveMessage(models.messageCreateAuthor("me")),
    () => models.saveAll({ clear: null }),
    () => models.saveAll({ small: 10 }),
    () => models.saveAll({ f64: NaN }),
    () => models.saveLabels({ id: "i", additionalProperties: { id: 1 } }),
  ].map((act) => attempt(act));
}

export const vectorAdapters = {
  ...storeAdapters(store),
  ...sampleRoundTrips(),
  "Loader.text": { invoke: text },
  "Loader.exact": { invoke: exact },
  "Loader.hooks": { invoke: hooks },
  "Loader.wire": { invoke: wire },
  "Loader.built": { invoke: built },
};
