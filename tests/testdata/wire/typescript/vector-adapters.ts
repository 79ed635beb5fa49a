const atImport = process.env.VECTOR_CONFORMANCE_SERVER_URL;
const get = (path: string) =>
  fetch(atImport + path).then(
    (response) => response.text(),
    () => {},
  );

function* items(input: any) {
  const item = { n: 0 };
  while (item.n++ < input.last) yield item;
  if (input.fails) throw new Error("cut short");
}

export const vectorAdapters = {
  send: {
    async invoke(input: any, ctx: any) {
      for (const path of input.now) await get(path);
      for (const path of input.later) setTimeout(get, 200, path);
      return ctx.serverUrl === atImport && "sent";
    },
  },
  count: {
    invoke: (_: any, ctx: any) => (ctx.state.count = (ctx.state.count ?? 0) + 1),
  },
  items: { invoke: items },
  itemsLater: {
    async *invoke(input: any) {
      yield* items(input);
    },
  },
};
