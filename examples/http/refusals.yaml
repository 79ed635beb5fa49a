# Values that HTTP would change on the way. Every client refuses them before it sends anything.
contract: Notes
x-base: &base {folder: f, text: t, ids: []}
operations:
  search:
    vectors:
      - {name: empty-path, input: {<<: *base, folder: ""}, expectedError: {refused: folder}}
      - {name: dot, input: {<<: *base, folder: .}, expectedError: {refused: folder}}
      - {name: dot-dot, input: {<<: *base, folder: ..}, expectedError: {refused: folder}}
      - {name: comma-in-a-list, input: {<<: *base, tags: ["a,b"]}, expectedError: {refused: tags}}
      - {name: empty-element, input: {<<: *base, tags: [""]}, expectedError: {refused: tags}}
      - {name: empty-optional-list, input: {<<: *base, tags: []}, expectedError: {refused: tags}}
      - {name: header-line-break, input: {<<: *base, trace: "a\r\nx: y"}, expectedError: {refused: x-trace}}
      - {name: header-accent, input: {<<: *base, trace: é}, expectedError: {refused: x-trace}}
      - {name: header-edge-space, input: {<<: *base, trace: "a "}, expectedError: {refused: x-trace}}
      - {name: header-element-space, input: {<<: *base, languages: [a, " b"]}, expectedError: {refused: x-languages}}
      - {name: cookie-semicolon, input: {<<: *base, theme: "a;b=c"}, expectedError: {refused: theme}}
      - {name: cookie-space, input: {<<: *base, theme: a b}, expectedError: {refused: theme}}
      - {name: cookie-accent, input: {<<: *base, theme: é}, expectedError: {refused: theme}}
      - {name: cookie-line-break, input: {<<: *base, theme: "a\n"}, expectedError: {refused: theme}}
  remove:
    vectors:
      - {name: empty-list-in-a-path, input: {folder: f, ids: []}, expectedError: {refused: ids}}
