# What misbehaving.py answers, and how it reaches the caller. The `fault-` vectors must fail.
contract: RenderApi
x-base: &base {session: s, request: {prompt: p}}
x-any-error: &any {expectedError: {}, match: {"": any}}
operations:
  create:
    vectors:
      - {name: created, input: {<<: *base, requestId: created}, expected: {text: t}}
      - {name: ok, input: {<<: *base, requestId: ok}, expectedError: {status: 200, body: {text: t}}}
      - name: bad-request
        input: {<<: *base, requestId: bad-request}
        expectedError: {status: 400, body: {message: "no", id: 9007199254740993}}
      - {name: problem, input: {<<: *base, requestId: problem}, expectedError: {status: 422, body: {title: "no"}}}
      - {name: html, input: {<<: *base, requestId: html}, expectedError: {status: 500, body: <h1>Désolé</h1>}}
      - {name: json-as-text, input: {<<: *base, requestId: json-as-text}, expectedError: {status: 503, body: '{"text": "t"}'}}
      - {name: redirect, input: {<<: *base, requestId: redirect}, expectedError: {status: 307, body: moved}}
      - {name: no-content, input: {<<: *base, requestId: no-content}, expectedError: {status: 204, body: ""}}
      - {name: empty, input: {<<: *base, requestId: empty}, expectedError: {status: 201, body: ""}}
      - {name: wrong-type, input: {<<: *base, requestId: wrong-type}, expectedError: {status: 201, body: {text: 1}}}
      - {name: not-json, input: {<<: *base, requestId: not-json}, expectedError: {status: 201, body: '{"text": "t"} x'}}
      - {name: not-utf-8, input: {<<: *base, requestId: not-utf-8}, expectedError: {status: 201, body: "{\"text\": \"\uFFFD\"}"}}
      - {<<: *any, name: any-error, input: {<<: *base, requestId: html}}
      - {<<: *any, name: fault-cut-short, input: {<<: *base, requestId: cut-short}}
      - {<<: *any, name: fault-error-cut-short, input: {<<: *base, requestId: error-cut-short}}
      - {<<: *any, name: fault-hang-up, input: {<<: *base, requestId: hang-up}}
      - {name: fault-result-cut-short, input: {<<: *base, requestId: cut-short}, expected: {text: t}}
