contract: Notes
operations:
  get:
    vectors:
      - name: sends-the-token
        input: {id: 7}
        httpExchanges:
          - request: &get {method: GET, path: /notes/7, headers: {authorization: Bearer made-up}}
            response: &found {status: 200, body: {id: 7, text: Milk}}
        expected: {id: 7, text: Milk}
      - name: retries-after-503
        input: {id: 7}
        httpExchanges:
          - {request: *get, response: &busy {status: 503, headers: {retry-after: "0"}, body: {code: busy}}}
          - {request: *get, response: *found}
        expected: {id: 7, text: Milk}
      - name: gives-up-after-three-tries
        input: {id: 7}
        httpExchanges:
          - {request: *get, response: *busy}
          - {request: *get, response: *busy}
          - {request: *get, response: *busy}
        expectedError: {status: 503, code: busy}
      - name: typed-error
        input: {id: 7}
        httpExchanges:
          - {request: *get, response: {status: 404, body: {code: no-such-note}}}
        expectedError: {status: 404, code: no-such-note}
  list:
    vectors:
      - name: follows-pages
        input: {}
        httpExchanges:
          - &first-page
            request: {method: GET, path: /notes}
            response: {status: 200, body: {notes: [{id: 1, text: Milk}], next: "a&b"}}
          - request: &second {method: GET, path: /notes, query: {after: "a&b"}}
            response: {status: 200, body: {notes: [{id: 2, text: Eggs}]}}
        expected: [{id: 1, text: Milk}, {id: 2, text: Eggs}]
      - name: a-page-fails
        input: {}
        httpExchanges:
          - *first-page
          - {request: *second, response: {status: 410, body: {code: cursor-expired}}}
        itemsBeforeError: [{id: 1, text: Milk}]
        expectedError: {status: 410, code: cursor-expired}
  changes:
    vectors:
      - name: a-line-spans-two-chunks
        input: {}
        httpExchanges:
          - request: {method: GET, path: /changes}
            response: {status: 200, chunks: ["{\"id\": 1, \"text\": \"Café\"}\n{\"id\"", ": 2, \"text\": \"Eggs\"}\n"]}
        expected: [{id: 1, text: Café}, {id: 2, text: Eggs}]
scenarios:
  - name: create-then-read
    steps:
      - name: created
        operation: create
        input: {text: Bread}
        httpExchanges:
          - request: {method: POST, path: /notes, headers: {content-type: application/json}, body: {text: Bread}}
            response: {status: 201, body: {id: 8, text: Bread}}
        expected: {id: 8, text: Bread}
      - operation: get
        input: {id: {$answer: /created/id}}
        httpExchanges:
          - request: {method: GET, path: [/notes/, {$answer: /created/id}]}
            response: {status: 200, body: {id: 8, text: Bread}}
        expected: {$answer: /created}
