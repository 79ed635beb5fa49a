// What HTTP has beyond JSON with simple parameters.
import "@typespec/http";

using Http;

@service
@useAuth(BearerAuth | BasicAuth)
namespace Shop;

model Widget {
  @visibility(Lifecycle.Read) id: string;
  @visibility(Lifecycle.Create) password: string;
  name: string;
  note?: string;
}

model Tagged {
  @header tag: string;
  size: uint64;
}

model Upload {
  title: HttpPart<string>;
  tags: HttpPart<string>[];
  picture?: HttpPart<File>;
}

@error
model Missing {
  @statusCode status: 404;
  what: string;
}

/** FastAPI serves these too. */
@route("/served")
namespace Served {
  @post op create(@body widget: Widget): Widget | Missing;

  @patch op change(@path id: string, @body patch: MergePatchUpdate<Widget>): void;

  @put
  @route("/picture")
  op picture(@header contentType: "image/png" | "image/gif", @body data: bytes): {
    @header contentType: "image/png";
    @header("x-size") size: int32;
    @header("x-was") was?: string;
    @body data: bytes;
  };

  @get
  @route("/pipes")
  op pipes(@query @encode(ArrayEncoding.pipeDelimited) colors: string[]): {
    @header counts: int32[];
  };
}

@route("/sent")
interface Sent {
  @route("/styles{.labels*}{;matrix*}{/optional}/{+rest}?fixed=1{&filter*}")
  styles(
    labels: string[],
    matrix: Record<int32>,
    rest: string,
    filter: Record<string>,
    optional?: string,
  ): void;

  @route("/nested") @put nested(@bodyRoot tagged: Tagged): void;

  @route("/asked") @get asked(@bodyRoot only: { @query size: int32 }): void;

  @route("/upload") upload(@multipartBody form: Upload): void;

  @route("/file") file(@bodyRoot file: File): File;

  @route("/keyed")
  @useAuth([ApiKeyAuth<ApiKeyLocation.query, "api key">, BasicAuth])
  keyed(): void;

  @route("/open") @useAuth(NoAuth) open(): void;
}
