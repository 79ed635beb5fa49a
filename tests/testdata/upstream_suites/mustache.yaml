contract: Mustache
imports:
  - files: mustache/specs/*.json
    for:
      case: "{{ document.tests }}"
    operation: render
    vector:
      name: "{{ file.stem | trim('~') }}/{{ case.name }}"
      description: "{{ case.desc }}"
      # The name of an optional module starts with a tilde.
      optionalFeatures: "{{ [file.stem[1:]] if file.stem.startswith('~') else omit }}"
      input:
        template: "{{ case.template }}"
        data: "{{ case.data }}"
        partials: "{{ case.partials | default({}) }}"
      expected: "{{ case.expected }}"
