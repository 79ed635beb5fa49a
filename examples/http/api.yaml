# These hold for an implementation that is called directly, and for one behind any client and server.
contract: RenderApi
operations:
  create:
    vectors:
      - name: created
        input: {requestId: r 1, session: s=1, request: {prompt: "Zoë\n"}}
        expected: {text: "r 1/s=1: Zoë\n"}
      - name: empty-prompt
        input: {requestId: r, session: s, request: {prompt: ""}}
        expectedError: {status: 400, body: {message: empty prompt}}
---
contract: Notes
operations:
  search:
    vectors:
      - name: only-what-is-required
        input: {folder: f, text: "", ids: []}
        expected: {folder: f, text: "", limit: 10, ids: []}
      - name: every-binding
        input: &every
          {folder: f, text: t, limit: 0, after: 9007199254740993, exact: false, score: 1.5e-7, order: oldest,
           tags: [a b, é&=], ids: [1, -2], trace: "a; b, \"c\" %41", languages: [en, fr-CA], theme: "a/b%41=="}
        expected: *every
      - name: awkward-text
        input: &awkward {folder: "a/../b?c#d%2F;e f+é😀\r\n", text: "/..?%;+ &=#é😀\r\n", limit: 1, ids: []}
        expected: *awkward
      - name: empty-text
        input: &empty {folder: "...", text: "", limit: 1, ids: [], trace: "", theme: ""}
        expected: *empty
  save:
    vectors:
      - name: parameters-as-the-body
        input: {folder: f, id: -9223372036854775808, title: "é\n"}
        expected: {id: -9223372036854775808, title: "é\n", pinned: false}
  find:
    vectors:
      - {name: found, input: {folder: "%", id: 7}, expected: {id: 7, title: "%", pinned: false}}
      - {name: no-content, input: {folder: f, id: 0}, expected: null}
  preview:
    vectors:
      - {name: text, input: {folder: f, markdown: "\uFEFF\"é\"\r\n"}, expected: "\uFEFF\"é\"\r\n"}
      - {name: empty, input: {folder: f, markdown: ""}, expected: ""}
  remove:
    vectors:
      - {name: removed, input: {folder: f, ids: [1, 2]}, expected: null}
      - name: undeclared-status
        input: {folder: f, ids: [1, 0]}
        expectedError: {status: 404, body: {message: no such note}}
