contract: Greeter
operations:
  greet:
    vectors:
      - name: basic
        input: {name: Ada}
        expected: Hello, Ada
      - name: accents
        input: {name: Zoë}
        expected: Hello, Zoë
