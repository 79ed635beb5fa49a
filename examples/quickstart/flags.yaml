# Feature-flag rollout. If two SDKs disagree here, a user's features flicker between devices.
contract: Flags
operations:
  bucket:
    sync: true
    vectors:
      - name: ascii
        input: {flag: new-checkout, user: ada}
        expected: 82
      - name: accent
        description: The hash is over UTF-8 bytes, not over UTF-16 units or code points.
        input: {flag: new-checkout, user: zoë}
        expected: 23
      - name: emoji
        input: {flag: new-checkout, user: 🙂}
        expected: 12
      - name: empty-user
        input: {flag: new-checkout, user: ""}
        expectedError: {message: empty-user}

  evaluate:
    sync: true
    vectors:
      - name: inside-rollout
        input: {flag: {key: new-checkout, percent: 15}, user: grace}
        expected: {on: true, reason: rollout}
      - name: edge-of-rollout
        description: Grace is in bucket 14, and 14 percent means buckets 0 to 13.
        input: {flag: {key: new-checkout, percent: 14}, user: grace}
        expected: {on: false, reason: rollout}
      - name: allow-list
        input: {flag: {key: new-checkout, percent: 0, allow: [ada]}, user: ada}
        expected: {on: true, reason: allowed}
      - name: deny-beats-allow
        input: {flag: {key: new-checkout, percent: 100, allow: [ada], deny: [ada]}, user: ada}
        expected: {on: false, reason: denied}
      - name: bad-percent
        input: {flag: {key: new-checkout, percent: 101}, user: ada}
        expectedError: {message: bad-percent}

  enabled:
    description: Fetches the flags, which takes time, and lists those that are on.
    vectors:
      - name: from-a-config-file
        input: {flags: {$json: fixtures/flags.json}, user: ada}
        expected: [beta-search, dark-mode]
        match: {"": unordered}
      - name: no-user
        input: {flags: {$json: fixtures/flags.json}, user: ""}
        expectedError: {message: empty-user}
