# Release numbers. If two SDKs disagree here, one of them offers an update that is a downgrade.
contract: Versions
operations:
  compare:
    sync: true
    vectors:
      - name: equal
        input: {a: 1.2.3, b: 1.2.3}
        expected: 0
      - name: numbers-not-text
        input: {a: 1.10.0, b: 1.9.0}
        expected: 1
      - name: too-short
        input: {a: "1.2", b: 1.2.3}
        expectedError: {message: bad-version}

  latest:
    sync: true
    vectors:
      - name: from-a-file
        input: {versions: {$json: fixtures/releases.json}}
        expected: {version: 2.10.1, major: 2}
