contract: Text
operations:
  shout:
    vectors:
      - {name: word, input: hello, expected: HELLO}
