# How generated code loads and saves, in every language. Input that does not load is a fault, which
# not even `match: any` accepts. Such vectors are named bad-..., and all others must pass.
contract: Echo
x-fault: &fault {expectedError: null, match: {"": any}}
x-scalars: &scalars
  text: "é \0 😀"
  flag: false
  small: -128
  count: 4294967295
  big: -9223372036854775808
  huge: 18446744073709551615
  ratio: 0.1
  when: 2024-01-01T00:00:00.000+01:00
  anything: {a: [1, 2.5, null, true, 9007199254740993]}
x-defaults: &defaults
  orNull: null
  retries: 3
  limit: 9007199254740993
  scale: 0.001
  label: "a \"b\"\n\\ ${c} é"
  on: true
  colour: dark green
  tags: [x]
  fallback: some
  point: {x: 1, y: 0}
x-collections: &collections
  grid: [[], [1, 2]]
  byName: {a: {x: 1, y: 2}, __proto__: {x: 3, y: 4}}
  holes: [null, a]
  sparse: {a: null, b: 1}
  bag: {a: null}
  mode: slow
  inline: {id: i}
operations:
  scalars:
    sync: true
    vectors:
      - {name: limits, input: {value: *scalars}, expected: *scalars}
      - name: a-whole-double-is-an-integer-and-an-integer-is-a-double
        input: {value: {<<: *scalars, small: 1.0, big: 1e3, ratio: 2}}
        expected: {<<: *scalars, small: 1, big: 1000, ratio: 2}
      - name: unknown-may-be-null
        input: {value: {<<: *scalars, anything: null}}
        expected: {<<: *scalars, anything: null}
      - {name: other-keys-are-ignored, input: {value: {<<: *scalars, TEXT: 1, more: 1}}, expected: *scalars}
      - {name: bad-range, input: {value: {<<: *scalars, small: 128}}, <<: *fault}
      - {name: bad-sign, input: {value: {<<: *scalars, huge: -1}}, <<: *fault}
      - {name: bad-fraction, input: {value: {<<: *scalars, count: 1.5}}, <<: *fault}
      - {name: bad-string-for-integer, input: {value: {<<: *scalars, small: "1"}}, <<: *fault}
      - {name: bad-boolean-for-integer, input: {value: {<<: *scalars, small: true}}, <<: *fault}
      - {name: bad-string-for-double, input: {value: {<<: *scalars, ratio: "1"}}, <<: *fault}
      - {name: bad-number-for-string, input: {value: {<<: *scalars, text: 1}}, <<: *fault}
      - {name: bad-number-for-boolean, input: {value: {<<: *scalars, flag: 1}}, <<: *fault}
      - {name: bad-null-for-string, input: {value: {<<: *scalars, text: null}}, <<: *fault}
      - {name: bad-null-for-integer, input: {value: {<<: *scalars, small: null}}, <<: *fault}
      - {name: bad-missing-field, input: {value: {text: a}}, <<: *fault}
      - {name: bad-missing-parameter, input: {}, <<: *fault}
      - {name: bad-list-for-model, input: {value: []}, <<: *fault}
  options:
    vectors:
      - {name: sparse, input: {value: {}}, expected: *defaults}
      - name: null-is-absent-when-optional
        input: {value: {maybe: null, maybeAnything: null, fallback: null}}
        expected: {<<: *defaults, fallback: null}
      - name: empty-is-not-absent
        input:
          value: &empty
            {maybe: "", maybeCount: 0, maybeList: [], maybeAnything: false, orNull: "", retries: 0, limit: 0,
             scale: 0, label: "", on: false, colour: "\"q\" \\ é", tags: [], fallback: "", point: {x: 0, y: 0}}
        expected: *empty
      - {name: bad-enum, input: {value: {colour: RED}}, <<: *fault}
      - {name: bad-decomposed-enum, input: {value: {colour: "\"q\" \\ e\u0301"}}, <<: *fault}
      - {name: bad-number-for-enum, input: {value: {colour: 0}}, <<: *fault}
      - {name: bad-null-for-default, input: {value: {retries: null}}, <<: *fault}
  point3:
    vectors:
      - {name: inherits, input: {value: {x: 1, z: 2}}, expected: {x: 1, y: 0, z: 2}}
      - {name: bad-missing-inherited, input: {value: {z: 2}}, <<: *fault}
  collections:
    vectors:
      - {name: nested, input: {value: *collections}, expected: *collections}
      - {name: bad-null-element, input: {value: {<<: *collections, grid: [[null]]}}, <<: *fault}
      - {name: bad-null-member, input: {value: {<<: *collections, byName: {a: null}}}, <<: *fault}
      - {name: bad-null-list, input: {value: {<<: *collections, grid: null}}, <<: *fault}
  keywords:
    vectors:
      - name: as-fields
        input:
          value: &keywords
            {class: a, type: b, self: c, func: d, default: e, import: f, None: g, content-type: h, contentType: i,
             1st: j, keywords: k, load: l, save: m, hashCode: n, model_config: o, 'a,b "c"': p, on_wire: q}
        expected: *keywords
  error:
    vectors:
      - {name: builtin-names, input: {value: &error {list: {any: [{}]}}}, expected: *error}
  tree:
    vectors:
      - name: recursive
        input: {value: &tree {children: [{children: []}], next: {children: [], next: {children: []}}}}
        expected: *tree
  shapes:
    vectors:
      - name: variants
        input:
          value: &shapes
            - {radius: 1.5, kind: circle}
            - {kind: framed, id: f, inner: {kind: framed, inner: {kind: no shape}}}
        expected: *shapes
      - {name: bad-tag, input: {value: [{kind: square}]}, <<: *fault}
      - {name: bad-missing-tag, input: {value: [{radius: 1}]}, <<: *fault}
  circle:
    vectors:
      - {name: alone, input: {value: {kind: circle, radius: 1}}, expected: {kind: circle, radius: 1}}
      - {name: alone-needs-no-tag, input: {value: {radius: 1}}, expected: {kind: circle, radius: 1}}
      - {name: bad-other-tag, input: {value: {kind: framed, radius: 1}}, <<: *fault}
  setting:
    vectors:
      - {name: number, input: {value: {kind: number, value: 1}}, expected: {kind: number, value: 1}}
      - {name: point, input: {value: {kind: point, value: {x: 1}}}, expected: {kind: point, value: {x: 1, y: 0}}}
  maybe:
    sync: true
    vectors:
      - {name: given, input: {value: class}, expected: class}
      - {name: left-out, input: {}, expected: null}
  add:
    vectors:
      - {name: two-parameters, input: {in: 1, step: 2}, expected: 3}
      - {name: default-parameter, input: {in: 1}, expected: 2}
  raise:
    vectors:
      - {name: payload, input: {code: full}, expectedError: {code: full}}
  nothing:
    vectors:
      - {name: null-input, input: null, expected: null}
  absent:
    vectors:
      - {name: bad-not-implemented, input: {}, expected: null}
      - {name: bad-not-an-error, input: {}, <<: *fault}
  present:
    sync: true
    vectors:
      - {name: implemented, input: {}, expected: here}
