import "@typra/emitter";
import "@typespec/http";

using TypeSpec.Http;

model RenderRequest {
  prompt: string;
}

model RenderResult {
  text: string;
}

model RenderError {
  message: string;
}

@route("/renders")
interface RenderApi {
  /** Answers "REQUEST_ID/SESSION: PROMPT", or 400 with the message "empty prompt". */
  @post
  create(@header requestId: string, @cookie session: string, @body request: RenderRequest): {
    @statusCode statusCode: 201;
    @body result: RenderResult;
  } | {
    @statusCode statusCode: 400;
    @body error: RenderError;
  };
}

enum Order {
  newest,
  oldest,
}

/** The parameters of `Notes.search`, as they arrived. */
model Search {
  folder: string;
  text: string;
  limit: int32;
  after?: int64;
  exact?: boolean;
  score?: float64;
  order?: Order;
  tags?: string[];
  ids: int32[];
  trace?: string;
  languages?: string[];
  theme?: string;
}

model Note {
  id: int64;
  title: string;
  pinned: boolean;
}

/** Operations that use every binding. */
@route("/folders/{folder}/notes")
interface Notes {
  /** Returns its parameters. */
  @get
  @runtimeCancellable
  search(
    @path folder: string,
    @query("q") text: string,
    @query limit: int32 = 10,
    @query after?: int64,
    @query exact?: boolean,
    @query score?: float64,
    @query order?: Order,
    @query tags?: string[],
    @query(#{ explode: true }) ids: int32[],
    @header("x-trace") trace?: string,
    @header("x-languages") languages?: string[],
    @cookie theme?: string,
  ): Search;

  /** Returns the note that its parameters make. The last two are the body. */
  @put
  @route("/{id}")
  @effect(#{ atomic: true })
  save(@path folder: string, @path id: int64, title: string, pinned: boolean = false): Note;

  /** Returns a note titled with the folder's name, or nothing when `id` is 0. */
  @get
  @route("/{id}")
  find(@path folder: string, @path id: int64): Note | NoContentResponse;

  /** Returns its body, as text. */
  @post
  @route("/preview")
  preview(@path folder: string, @body markdown: string): string;

  /** Does nothing, or answers 404 with the message "no such note" if an id is 0. */
  @delete
  @route("/{ids}")
  remove(@path folder: string, @path ids: int64[]): void;
}
