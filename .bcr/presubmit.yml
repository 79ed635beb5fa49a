bcr_test_module:
  module_path: e2e/smoke
  matrix:
    platform: [ubuntu2204]
    bazel: [7.x, 8.x, 9.x]
  tasks:
    smoke:
      name: A suite in a module of its own
      platform: ${{ platform }}
      bazel: ${{ bazel }}
      test_targets: ["//..."]
