# Requests as misbehaving.py saw them. Lists and optional values are spelled as in the routes,
# collection-format and body-optionality scenarios of @typespec/http-specs.
contract: Notes
x-base: &base {folder: f, text: t, ids: []}
operations:
  search:
    vectors:
      - name: optional-values-are-left-out
        input: *base
        expectedError: {status: 418, body: {line: "GET /folders/f/notes?q=t&limit=10"}}
      - name: lists
        input: {<<: *base, tags: [blue, red, green], ids: [1, 2], languages: [blue, red, green]}
        expectedError:
          status: 418
          body:
            line: GET /folders/f/notes?q=t&limit=10&tags=blue,red,green&ids=1&ids=2
            x-languages: blue,red,green
      - name: scalars
        input: {<<: *base, after: -9007199254740993, exact: false, score: 0.5, order: newest, trace: a b, theme: a=b}
        expectedError:
          status: 418
          body:
            line: GET /folders/f/notes?q=t&limit=10&after=-9007199254740993&exact=false&score=0.5&order=newest
            x-trace: a b
            cookie: theme=a=b
      - name: escapes
        input: {<<: *base, folder: "-._~/ !*'(),é", text: "-._~/ +!*'(),é"}
        expectedError:
          status: 418
          body: {line: "GET /folders/-._~%2F%20%21%2A%27%28%29%2C%C3%A9/notes?q=-._~%2F%20%2B%21%2A%27%28%29%2C%C3%A9&limit=10"}
  save:
    vectors:
      - name: implicit-body
        input: {folder: f, id: 1, title: foo}
        expectedError:
          status: 418
          body: {line: PUT /folders/f/notes/1, content-type: application/json, content: {title: foo, pinned: false}}
  remove:
    vectors:
      - name: list-in-a-path
        input: {folder: f, ids: [1, 2]}
        expectedError: {status: 418, body: {line: "DELETE /folders/f/notes/1,2"}}
---
contract: Wire
operations:
  lists:
    vectors:
      - name: inside-a-segment-and-exploded
        input: {param: [a, b], colors: [blue, red, green], sizes: []}
        expectedError: {status: 418, body: {line: "GET /wire/lists/arraya,b?colors=blue&colors=red&colors=green"}}
  optionalJson:
    vectors:
      - name: set
        input: {body: {name: foo}}
        expectedError: {status: 418, body: {line: POST /wire/json, content-type: application/json, content: {name: foo}}}
      - {name: omit, input: {}, expectedError: {status: 418, body: {line: POST /wire/json}}}
  optionalText:
    vectors:
      - name: set
        input: {body: é}
        expectedError: {status: 418, body: {line: POST /wire/text, content-type: text/plain; charset=utf-8, content: é}}
      - {name: omit, input: {}, expectedError: {status: 418, body: {line: POST /wire/text}}}
