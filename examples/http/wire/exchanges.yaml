# The bytes on the wire. A client and a server that share a mistake agree with each other, but not with these.
contract: RenderApi
operations:
  create:
    vectors:
      - name: created
        input: {requestId: r 1, session: s=1, request: {prompt: Zoë}}
        httpExchanges:
          - request:
              method: POST
              path: /renders
              headers:
                {request-id: r 1, cookie: session=s=1, content-type: application/json, accept: application/json}
              body: {prompt: Zoë}
            response:
              status: 201
              headers: {content-type: application/json}
              body: {text: "r 1/s=1: Zoë"}
        expected: {text: "r 1/s=1: Zoë"}
      - name: declared-error
        input: {requestId: r, session: s, request: {prompt: ""}}
        httpExchanges:
          - request:
              method: POST
              path: /renders
              headers: {request-id: r, cookie: session=s}
              body: {prompt: ""}
            response: {status: 400, body: {message: empty prompt}}
        expectedError: {status: 400, body: {message: empty prompt}}
---
contract: Notes
operations:
  search:
    vectors:
      - name: every-binding
        input: &every
          {folder: a/b é, text: "x&y=+ z", limit: 5, after: 9007199254740993, exact: false, score: 1.5,
           order: oldest, tags: [a b, c], ids: [1, -2], trace: t, languages: [en, fr-CA], theme: dark}
        httpExchanges:
          - request:
              method: GET
              path: /folders/a%2Fb%20%C3%A9/notes
              query:
                {q: "x&y=+ z", limit: "5", after: "9007199254740993", exact: "false", score: "1.5",
                 order: oldest, tags: "a b,c", ids: ["1", "-2"]}
              headers: {x-trace: t, x-languages: "en,fr-CA", cookie: theme=dark, content-type: null}
            response: {status: 200, body: *every}
        expected: *every
      - name: absent-values-are-left-out
        input: &least {folder: f, text: "", limit: 10, ids: []}
        httpExchanges:
          - request:
              method: GET
              path: /folders/f/notes
              query: {q: "", limit: "10"}
              headers: {x-trace: null, x-languages: null, cookie: null}
            response: {status: 200, body: *least}
        expected: *least
      - name: limit-is-no-number
        httpExchanges:
          - request: {method: GET, path: /folders/f/notes, query: {q: t, limit: ten}}
            response: {status: 400, body: {field: limit, message: ""}, match: {/body/message: any}}
      - name: limit-is-given-twice
        httpExchanges:
          - request: {method: GET, path: /folders/f/notes, query: {q: t, limit: ["1", "2"]}}
            response: {status: 400, body: {field: limit, message: ""}, match: {/body/message: any}}
  save:
    vectors:
      - name: parameters-as-the-body
        input: {folder: f, id: -1, title: é, pinned: true}
        httpExchanges:
          - request: {method: PUT, path: /folders/f/notes/-1, body: {title: é, pinned: true}}
            response: {status: 200, body: {id: -1, title: é, pinned: true}}
        expected: {id: -1, title: é, pinned: true}
      - name: body-is-not-json
        httpExchanges:
          - request:
              {method: PUT, path: /folders/f/notes/1, headers: {content-type: application/json}, text: "{"}
            response: {status: 400, body: {field: body, message: ""}, match: {/body/message: any}}
  find:
    vectors:
      - name: no-content
        input: {folder: f, id: 0}
        httpExchanges:
          - request: {method: GET, path: /folders/f/notes/0}
            response: {status: 204}
        expected: null
  preview:
    vectors:
      - name: text
        input: {folder: f, markdown: "\"é\"\n"}
        httpExchanges:
          - request:
              method: POST
              path: /folders/f/notes/preview
              headers: {content-type: text/plain; charset=utf-8, accept: text/plain}
              text: "\"é\"\n"
            response:
              status: 200
              headers: {content-type: text/plain; charset=utf-8}
              text: "\"é\"\n"
        expected: "\"é\"\n"
  remove:
    vectors:
      - name: list-in-a-path
        input: {folder: f, ids: [1, 2]}
        httpExchanges:
          - request: {method: DELETE, path: "/folders/f/notes/1,2"}
            response: {status: 204}
        expected: null
