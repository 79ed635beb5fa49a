// What our scripts import as "#compiler". The compiler's own index also loads its language server.
export { compile } from "./node_modules/@typespec/compiler/dist/src/core/program.js";
export { NodeHost } from "./node_modules/@typespec/compiler/dist/src/core/node-host.js";
export { createSourceFile } from "./node_modules/@typespec/compiler/dist/src/core/source-file.js";
export { Numeric } from "./node_modules/@typespec/compiler/dist/src/core/numeric.js";
export { getSourceLocation } from "./node_modules/@typespec/compiler/dist/src/core/diagnostics.js";
export { getDiscriminatedUnion, getNamespaceFullName, getTypeName } from "./node_modules/@typespec/compiler/dist/src/core/helpers/index.js";
export { getDiscriminator } from "./node_modules/@typespec/compiler/dist/src/core/intrinsic-type-state.js";
export { isTemplateDeclaration } from "./node_modules/@typespec/compiler/dist/src/core/type-utils.js";
export { getDoc, getEncode, isErrorModel, isService, resolveEncodedName } from "./node_modules/@typespec/compiler/dist/src/lib/decorators.js";
export { serializeValueAsJson } from "./node_modules/@typespec/compiler/dist/src/lib/examples.js";
export { SyntaxKind } from "./node_modules/@typespec/compiler/dist/src/core/types.js";
export { visitChildren } from "./node_modules/@typespec/compiler/dist/src/core/parser.js";
