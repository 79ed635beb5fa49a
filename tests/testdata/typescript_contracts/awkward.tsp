import "@typra/emitter";
import "@typespec/http";

using TypeSpec.Http;

model Promise {
  constructor?: string;
  `__proto__`?: int64;
  ratio?: float64;
  anything?: unknown;
}

model HttpError {
  promise: Promise;
}

@route("/é")
interface Awkward {
  @post
  @runtimeCancellable
  new(@query signal?: string, @query fetch: string[] = #["a", "b"], @body `this`?: HttpError): HttpError;
}

namespace InProcess {
  interface Local {
    @sync then(): void;
    ratio(): float64;
  }
}
