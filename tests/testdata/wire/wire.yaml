# A vector whose name starts with "wrong" must fail, and every other one must pass.
contract: Wire
operations:
  send:
    vectors:
      - &right
        name: right
        input: {now: [/a, /b], later: []}
        httpExchanges:
          - &a {request: {method: GET, path: /a}, response: {status: 200}}
          - {request: {method: GET, path: /b}, response: {status: 404}}
        expected: sent
      - {<<: *right, name: wrong-path, input: {now: [/a, /c], later: []}}
      - {<<: *right, name: after-wrong-path}
      - {<<: *right, name: wrong-extra, input: {now: [/a, /b, /b], later: []}}
      - {<<: *right, name: after-extra}
      - {<<: *right, name: wrong-missing, input: {now: [/a], later: []}}
      - {<<: *right, name: after-missing}
      - {<<: *right, name: wrong-late, input: {now: [/a, /b], later: [/late]}}
      - {<<: *right, name: after-late}
  count:
    vectors:
      - {name: starts-empty, input: null, expected: 1}
      - {name: starts-empty-again, input: null, expected: 1}
  items:
    vectors: &streams
      - {name: whole, input: {last: 2, fails: false}, expected: [{n: 1}, {n: 2}]}
      - {name: empty, input: {last: 0, fails: false}, expected: []}
      - {name: at-once, input: {last: 0, fails: true}, expectedError: {message: cut short}}
      - &cut
        name: cut
        input: {last: 2, fails: true}
        itemsBeforeError: [{n: 1}, {n: 2}]
        expectedError: {message: cut short}
      - {<<: *cut, name: wrong-items, itemsBeforeError: [{n: 1}]}
      - {name: wrong-unexpected-items, input: {last: 1, fails: true}, anyError: true}
  itemsLater:
    vectors: *streams
scenarios:
  - &shares
    name: shares-state
    steps:
      - {name: first, operation: count, input: null, expected: 1}
      - {operation: send, input: {now: [/a], later: []}, httpExchanges: [*a], expected: sent}
      - {operation: count, input: null, expected: 2}
      - {operation: items, input: {last: {$answer: /first}, fails: false}, expected: [{n: 1}]}
  - {<<: *shares, name: starts-anew}
