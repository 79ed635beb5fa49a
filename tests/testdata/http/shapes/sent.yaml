contract: Sent
operations:
  styles:
    vectors:
      - name: all
        input: &all {labels: [a, b c], matrix: {x: 1, z: 2}, optional: o, rest: "r/s?t", filter: {k: "v&w"}}
        httpExchanges:
          - request: {method: GET, path: "/sent/styles.a.b%20c;x=1;z=2/o/r/s%3Ft?fixed=1&k=v%26w"}
            response: {status: 204}
        expected: null
      - name: optional-left-out
        input: {labels: [a], matrix: {x: 1}, rest: r, filter: {k: v}}
        httpExchanges:
          - request: {method: GET, path: "/sent/styles.a;x=1/r?fixed=1&k=v"}
            response: {status: 204}
        expected: null
      - {name: climbs, input: {<<: *all, rest: a/../b}, expectedError: {refused: rest}}
      - {name: dot-in-a-label, input: {<<: *all, labels: [a.b]}, expectedError: {refused: labels}}
  nested:
    vectors:
      - name: header-leaves-the-body
        input: {tagged: {tag: t, size: 18446744073709551615}}
        httpExchanges:
          - request: {method: PUT, path: /sent/nested, headers: {tag: t}, text: '{"size":18446744073709551615}'}
            response: {status: 204}
        expected: null
  asked:
    vectors:
      - name: no-body-is-left
        input: {only: {size: 1}}
        httpExchanges:
          - request: {method: GET, path: /sent/asked, query: {size: "1"}, headers: {content-type: null}}
            response: {status: 204}
        expected: null
  upload:
    vectors:
      - name: parts
        input: {form: {title: Zoë, tags: [a, b], picture: {filename: p.png, contentType: image/png, contents: AP+A}}}
        httpExchanges:
          - request:
              method: POST
              path: /sent/upload
              multipart: {title: Zoë, tags: [a, b], picture: {filename: p.png, contentType: image/png, base64: AP+A}}
            response: {status: 204}
        expected: null
      - name: a-content-type-stays-a-value
        input: {form: {title: t, tags: [], picture: {contentType: "a/b\r\nX: y", contents: ""}}}
        expectedError: {refused: body}
  file:
    vectors:
      - name: both-ways
        input: {file: {contentType: image/png, contents: AP+A}}
        httpExchanges:
          - request: {method: POST, path: /sent/file, headers: {content-type: image/png}, base64: AP+A}
            response: {status: 200, headers: {content-type: image/gif}, base64: gP8A}
        expected: {contentType: image/gif, contents: gP8A}
  keyed:
    vectors:
      - name: two-at-once
        input: {}
        httpExchanges:
          - request: {method: GET, path: /sent/keyed, query: {api key: "k&"}, headers: {authorization: "Basic dTpw"}}
            response: {status: 204}
        expected: null
  open:
    vectors:
      - name: no-secret
        input: {}
        httpExchanges:
          - request: {method: GET, path: /sent/open, headers: {authorization: null}}
            response: {status: 204}
        expected: null
---
contract: Errors
operations:
  create:
    vectors:
      - name: declared
        input: {}
        httpExchanges:
          - request: {method: POST, path: /served, body: {password: p, name: w}}
            response: {status: 404, headers: {x-trace: t}, body: {what: shelf, undeclared: 1}}
        expected: {model: {what: shelf}, trace: t}
      - name: undeclared
        input: {}
        httpExchanges:
          - request: {method: POST, path: /served, body: {password: p, name: w}}
            response: {status: 409, headers: {x-trace: t}, body: {what: shelf}}
        expected: {model: null, trace: t}
