import type { Renderer, RenderRequest, RenderResult } from "./contracts.js";

function fill({ prompt, values }: RenderRequest): string {
  const known = new Map(Object.entries(values));
  return prompt.replace(
    /\{\{(\w+)\}\}/g,
    (all, name) => known.get(name) ?? all,
  );
}

export class TemplateRenderer implements Renderer {
  readonly kept: string[] = [];

  async render(
    request: RenderRequest,
    signal?: AbortSignal,
  ): Promise<RenderResult> {
    signal?.throwIfAborted();
    return { text: fill(request) };
  }

  preview(request: RenderRequest): string {
    return fill(request).replace(/\n.*/s, "");
  }

  async commit(result: RenderResult): Promise<void> {
    if (!result.text) throw new Error("empty");
    this.kept.push(result.text);
  }
}
