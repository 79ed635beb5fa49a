import "@typra/emitter";

/** A template, and the values for its `{{name}}` placeholders. */
model RenderRequest {
  @sample(#{ prompt: "Hello, {{name}}" })
  prompt: string;

  @sample(#{ values: #{ name: "Ada" } })
  values: Record<string> = #{};
}

model RenderResult {
  @sample(#{ text: "Hello, Ada" })
  text: string;
}

const RenderVectors = #[
  #{
    name: "one-value",
    input: #{ request: #{ prompt: "Hello, {{name}}", values: #{ name: "Zoë" } } },
    expected: #{ text: "Hello, Zoë" },
  },
  #{
    name: "unknown-names-stay",
    input: #{ request: #{ prompt: "Hello, {{name}}" } },
    expected: #{ text: "Hello, {{name}}" },
  },
  #{
    name: "values-are-not-templates",
    input: #{ request: #{ prompt: "{{a}} {{b}}", values: #{ a: "{{b}}", b: "{{a}}" } } },
    expected: #{ text: "{{b}} {{a}}" },
  }
];

interface Renderer {
  /** Fills in the placeholders that have a value. */
  @runtimeCancellable
  @vector(RenderVectors)
  render(request: RenderRequest): RenderResult;

  /** Returns the first line of the rendered text. */
  @sync
  @vector(#{ name: "first-line", input: #{ request: #{ prompt: "One\nTwo" } }, expected: "One" })
  preview(request: RenderRequest): string;

  /** Keeps a result. It refuses an empty one with the message "empty". */
  @effect(#{ atomic: true })
  @vector(#{ name: "kept", input: #{ result: #{ text: "Hello" } }, expected: null })
  @vector("""
    {"name": "empty", "input": {"result": {"text": ""}}, "expectedError": {"message": "empty"}}
    """)
  commit(result: RenderResult): void;

  @optionalOperation
  @effect(#{ nonFatal: true })
  observe(result: RenderResult): void;
}
