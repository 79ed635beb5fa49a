# Both implementations pass all of these.
contract: Utils
operations:
  length:
    vectors:
      - {input: {text: hello}, expected: 5}
  round:
    vectors:
      - {input: {number: 1.2}, expected: 1}
      - {input: {number: 7.8}, expected: 8}
  remainder:
    vectors:
      - {input: {number: 7, by: 3}, expected: 1}
  sort:
    vectors:
      - {input: {numbers: [3, 1, 2]}, expected: [1, 2, 3]}
  trim:
    vectors:
      - {input: {text: "  hello "}, expected: hello}
  encode:
    vectors:
      - {input: {text: a b/c}, expected: a%20b%2Fc}
  keys:
    vectors:
      - {input: {table: {name: Ada, age: old}}, expected: [name, age]}
  limit:
    vectors:
      - {input: {name: rows, most: 5}, expected: "rows:5"}
      - {input: {name: rows}, expected: "rows:10"}
  replace:
    vectors:
      - {input: {text: hello world, old: world, new: there}, expected: hello there}
  double:
    vectors:
      - {input: {number: 21}, expected: 42}
