contract: Purl
imports:
  - files: purl/tests/**/*.json
    for:
      case: "{{ document.tests }}"
    operation: "{{ case.test_type }}"
    vector:
      description: "{{ case.description }}"
      input: "{{ case.input }}"
      expected: "{{ omit if case.expected_failure else case.expected_output }}"
      anyError: "{{ case.expected_failure }}"
