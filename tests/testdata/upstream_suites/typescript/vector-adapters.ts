import Mustache from "mustache";
import { PackageURL } from "packageurl-js";

function parse(input: string) {
  const purl = PackageURL.fromString(input);
  return {
    type: purl.type,
    namespace: purl.namespace ?? null,
    name: purl.name,
    version: purl.version ?? null,
    qualifiers: purl.qualifiers ?? null,
    subpath: purl.subpath ?? null,
  };
}

function build({ type, namespace, name, version, qualifiers, subpath }: any) {
  return new PackageURL(type, namespace, name, version, qualifiers, subpath).toString();
}

export const vectorAdapters = {
  "Mustache.render": {
    invoke: (input: any) => Mustache.render(input.template, input.data, input.partials),
  },
  "Purl.parse": { invoke: parse },
  "Purl.build": { invoke: build },
  "Purl.validate": { invoke: (input: string) => PackageURL.fromString(input).toString() },
};
