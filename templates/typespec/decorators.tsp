// What `import "@typra/emitter"` brings. The decorators only carry their arguments.
import "./decorators.mjs";

using TypeSpec.Reflection;

/** One vector, a list of vectors, or either as a JSON string. */
extern dec vector(target: Operation, vectors: valueof unknown);

/** An adapter that returns an awaitable fails, and the generated method is not async. */
extern dec sync(target: Operation);

/** The generated method takes a cancellation parameter. */
extern dec runtimeCancellable(target: Operation);

/** `#{ atomic: true }` or `#{ nonFatal: true }`, kept as metadata. */
extern dec effect(target: Operation, effects: valueof { atomic?: boolean, nonFatal?: boolean });

/** An implementation may leave the operation out. */
extern dec optionalOperation(target: Operation);

/** An object that holds an example of this property. It becomes a round-trip vector. */
extern dec sample(target: ModelProperty, sample: valueof unknown, options?: valueof unknown);

// Typra's other decorators, which docs/models.md describes.
extern dec abstract(target: Model);
extern dec coerce(target: Model, from: Scalar, template: valueof unknown, ...rest: valueof unknown[]);
extern dec defaultFor(target: ModelProperty, ...rest: valueof unknown[]);
extern dec entryShorthand(target: Model, field: valueof string);
extern dec factory(target: Model, ...rest: valueof unknown[]);
extern dec knownAs(target: ModelProperty, provider: valueof string, name: valueof string);
extern dec method(target: Model, ...rest: valueof unknown[]);
extern dec parseAlias(target: Union, canonical: valueof string, aliases: valueof string[]);
extern dec protocol(target: Model);
