contract: Wire
operations:
  crash:
    vectors:
      - {name: hidden, input: {}, expectedError: {status: 500, body: Internal Server Error}}
  absent:
    vectors:
      - {name: left-out, input: {}, expectedError: {status: 501, body: Not Implemented}}
  lists:
    vectors:
      - {name: an-empty-default-can-be-sent, input: {param: [a], sizes: []}, expected: [[a], [], []]}
  optionalJson:
    vectors:
      - {name: set, input: {body: {name: foo}}, expected: {name: foo}}
      - {name: omit, input: {}, expected: null}
  optionalText:
    vectors:
      - {name: empty, input: {body: ""}, expected: ""}
      - {name: omit, input: {}, expected: null}
  nested:
    vectors:
      - name: exact
        input: {basket: &basket {fruits: [{kind: apple, seeds: 18446744073709551615}], weight: 1.0e+300}}
        expected: *basket
