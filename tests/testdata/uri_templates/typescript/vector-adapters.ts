import { StdUriTemplate } from "@std-uritemplate/std-uritemplate";

export const vectorAdapters = {
  "UriTemplate.expand": {
    invoke: (input: { template: string; variables: Record<string, unknown> }) =>
      StdUriTemplate.expand(input.template, input.variables),
  },
};
