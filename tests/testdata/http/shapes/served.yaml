contract: Served
operations:
  create:
    vectors:
      - name: each-side-has-its-own-fields
        input: {widget: {password: p, name: w}}
        httpExchanges:
          - request: {method: POST, path: /served, headers: {authorization: Bearer t}, body: {password: p, name: w}}
            response: {status: 200, body: {id: "1", name: w}}
        expected: {id: "1", name: w}
  change:
    vectors:
      - name: null-clears
        input: {id: a, patch: {note: null}}
        httpExchanges:
          - request: {method: PATCH, path: /served/a, headers: {content-type: application/merge-patch+json}, body: {note: null}}
            response: {status: 204}
        expected: null
  picture:
    vectors:
      - name: bytes-and-headers
        input: {contentType: image/gif, data: AP+A}
        httpExchanges:
          - request:
              method: PUT
              path: /served/picture
              headers: {content-type: image/gif, accept: image/png}
              base64: AP+A
            response: {status: 200, headers: {content-type: image/png, x-size: "3", x-was: image/gif}, base64: AP+A}
        expected: {size: 3, was: image/gif, body: AP+A}
  pipes:
    vectors:
      - name: joined
        input: {colors: ["a,b", c]}
        httpExchanges:
          - request: {method: GET, path: /served/pipes, query: {colors: "a,b|c"}}
            response: {status: 200, headers: {counts: "3,1"}}
        expected: {counts: [3, 1]}
