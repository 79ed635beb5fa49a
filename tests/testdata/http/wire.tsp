// The example, and the corners of HTTP that it leaves out.
import "../../../examples/http/api.tsp";

using TypeSpec.Http;

model Named {
  name: string;
}

@discriminator("kind")
model Fruit {}

model Apple extends Fruit {
  kind: "apple";
  seeds: uint64;
}

model Basket {
  fruits: Fruit[];
  weight?: float64;
}

@route("/wire")
interface Wire {
  /** Returns its parameter. The literal routes below win over this one. */
  @get
  @route("/{any-name}")
  anything(@path("any-name") name: string): string;

  /** Fails with the message "a secret". */
  @get
  @route("/crash")
  crash(): void;

  /** No server implements it. */
  @get
  @route("/absent")
  @optionalOperation
  absent(): void;

  /** Returns its three lists. */
  @get
  @route("/lists/array{param*}")
  lists(
    param: string[],
    @query(#{ explode: true }) colors: string[] = #[],
    @header sizes: string[],
  ): string[][];

  /** Returns its body, as the next two do. */
  @post
  @route("/json")
  optionalJson(@body body?: Named): Named | NoContentResponse;

  @post
  @route("/text")
  optionalText(@body body?: string): string | NoContentResponse;

  @post
  @route("/café")
  nested(@body basket: Basket): Basket;
}
