// What `import "@typra/emitter"` brings. The decorators only carry their arguments.
import "./decorators.mjs";

/** One vector, a list of vectors, or either as a JSON string. */
extern dec vector(target: TypeSpec.Reflection.Operation, vectors: valueof unknown);

/** An adapter that returns an awaitable fails, and the generated method is not async. */
extern dec sync(target: TypeSpec.Reflection.Operation);

/** The generated method takes a cancellation parameter. */
extern dec runtimeCancellable(target: TypeSpec.Reflection.Operation);

/** `#{ atomic: true }` or `#{ nonFatal: true }`, kept as metadata. */
extern dec effect(target: TypeSpec.Reflection.Operation, effects: valueof { atomic?: boolean, nonFatal?: boolean });

/** An implementation may leave the operation out. */
extern dec optionalOperation(target: TypeSpec.Reflection.Operation);

/** An object that holds an example of this property. It becomes a round-trip vector. */
extern dec sample(target: TypeSpec.Reflection.ModelProperty, sample: valueof unknown, options?: valueof unknown);

// Typra's other decorators, so that its files compile.
extern dec abstract(target: TypeSpec.Reflection.Model);
extern dec coerce(target: TypeSpec.Reflection.Model, from: TypeSpec.Reflection.Scalar, ...rest: valueof unknown[]);
extern dec defaultFor(target: TypeSpec.Reflection.ModelProperty, ...rest: valueof unknown[]);
extern dec entryShorthand(target: TypeSpec.Reflection.Model, ...rest: valueof unknown[]);
extern dec factory(target: TypeSpec.Reflection.Model, ...rest: valueof unknown[]);
extern dec knownAs(target: TypeSpec.Reflection.ModelProperty, ...rest: valueof unknown[]);
extern dec method(target: TypeSpec.Reflection.Model, ...rest: valueof unknown[]);
extern dec parseAlias(target: TypeSpec.Reflection.Union, ...rest: valueof unknown[]);
extern dec protocol(target: TypeSpec.Reflection.Model);
