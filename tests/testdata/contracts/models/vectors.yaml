# What is not in cases.txt. Each language's adapter implements `Loader` by hand, as python/ does.
contract: Loader
operations:
  exact:
    vectors:
      - {name: decimal, input: '{"price":12345678901234567890.12345678}', expected: '{"price":12345678901234567890.12345678}'}
      - {name: order, input: '{"bindings":{"b":"x","1":"y","a":"z"}}', expected: '{"bindings":{"b":"x","1":"y","a":"z"}}'}
      - {name: range, input: '{"small":10}', expected: "small: expected an integer of at least 1 and at most 9"}
      - {name: missing, input: '{"message":{"parts":[{"kind":"text"}]}}', expected: "message.parts[0].value: it is missing"}
      - {name: tag, input: '{"smolt":{"kind":"shark"}}', expected: 'smolt.kind: expected "salmon"'}
      - {name: object, input: "1", expected: expected an object}
  hooks:
    vectors:
      - name: each-sees-every-model-once
        input: '{"format":"$","link":{"kind":"key","secret":"s"},"bindings":[{"input":"x"}]}'
        expected:
          value: {format: {kind: expanded}, link: {kind: key, secret: s}, bindings: [{input: x}], stamped: true}
          before: ["", link, "bindings[0]", format]
          loaded: 4
          saving: 4
          after: [link, "bindings[0]", format, ""]
  wire:
    vectors:
      - {name: a, input: a, expected: {max_tokens: 1, seed: 2}}
      - {name: b, input: b, expected: {limit: 1}}
      - {name: unknown, input: c, expected: {}}
  built:
    vectors:
      - name: in-code
        input: null
        expected:
          - {role: user, parts: [{kind: text, value: "{author}"}]}
          - {role: system, parts: [], author: me}
          - {clear: null}
          - "small: expected an integer of at least 1 and at most 9"
          - "f64: expected a number"
          - "id: it is the key of a field"
---
contract: Store
operations:
  load:
    sync: true
    vectors:
      - name: parsed
        input: {value: {slot: 1, price: 0.1, id: "1", u64: 18446744073709551615, clear: null, bindings: {a: x}}}
        expected: {slot: {name: "", kind: whole, example: 1}, price: 0.1, id: "1", u64: 18446744073709551615, clear: null, bindings: {a: x}}
      - {name: bad-constraint, input: {value: {small: 0}}, expectedError: null, match: {"": any}}
  save:
    vectors:
      - {name: choice, input: {value: [1, {name: d, breed: b}]}, expected: [1, {name: d, breed: b}]}
  list:
    vectors:
      - {name: carrier, input: {value: [{kind: vault, a: 1}]}, expected: [{kind: vault, a: 1}]}
