// A namespace that is @versioned is taken at its last version, as @typespec/versioning works it out.
import { getNamespaceFullName } from "#compiler";

/** The namespaces that were taken at a version, each with its name. */
export const versioned = [];
const realms = [];

/** Tells whether the versioning decorators of a type have been applied. */
export const isSettled = (type) => realms.some((realm) => realm.hasType(type));

/** Returns a function from a namespace to the one to describe in its place. */
export async function latestOf(program) {
  const standard = program.getGlobalNamespaceType().namespaces.get("TypeSpec");
  if (!standard?.namespaces.has("Versioning")) return (namespace) => namespace;
  const { getVersioningMutators } = await import("@typespec/versioning");
  const { unsafe_mutateSubgraphWithNamespace } = await import("@typespec/compiler/experimental");
  return (namespace) => {
    const found = namespace.name && !isSettled(namespace) && getVersioningMutators(program, namespace);
    if (!found) return namespace;
    // One with no versions of its own may still choose those of the libraries that it uses.
    const { version, mutator } = found.snapshots?.at(-1) ?? found;
    const { realm, type } = unsafe_mutateSubgraphWithNamespace(program, [mutator], namespace);
    realms.push(realm);
    if (version) versioned.push([getNamespaceFullName(namespace), version.value]);
    return type;
  };
}
