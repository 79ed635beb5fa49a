"""vector_conformance_suite: holds one adapter to some vectors."""

load(":languages.bzl", "language_row")
load(":linking.bzl", "link_harness")
load(":record.bzl", "vector_record")
load(":suite_parts.bzl", "suite_parts")
load(":suite_test.bzl", "vector_suite_test")
load(":waive.bzl", "vector_waive")

PARTS_SUFFIX = ".parts"

_FOR_EVERY_TARGET = ["compatible_with", "exec_compatible_with", "target_compatible_with"]

def _label(name):
    """Returns a target's label as its user would type it."""
    label = native.package_relative_label(name)
    return str(label) if label.workspace_name else "//%s:%s" % (label.package, label.name)

def vector_conformance_suite(
        name,
        vectors,
        language = "",
        adapter = None,
        binary_rule = None,
        binary_attrs = {},
        adapter_path = None,
        harness = None,
        server = None,
        other_vectors = [],
        data = [],
        env = {},
        env_inherit = [],
        upload_env = False,
        live = False,
        must_have = [],
        vector_timeout = 30,
        implementation = "",
        waivers = None,
        jobs = 1,
        **kwargs):
    """A test with one case for each vector. Building it checks the adapter's registry.

    `bazel run NAME.record` fills in the expectations of input-only vectors from this adapter.
    `bazel run NAME.waive -- --reason TEXT` updates its `waivers`.

    Args:
      name: The test's name.
      vectors: `vector_library` targets.
      language: The adapter's language. With `harness`, any name. A service alone needs none.
      adapter: A `vector_adapter` or, with `binary_rule`, an ordinary library. Mandatory without `harness` or `server`.
      binary_rule: The rule that links the harness around that library, such as `go_binary`.
      binary_attrs: More attributes for that rule. Lists, such as `deps`, are added to.
      adapter_path: The library's import name, where its attributes do not tell it.
      harness: In place of an adapter, any executable that speaks the protocol.
      server: An executable that listens on 127.0.0.1 at `$PORT` while the vectors run. See docs/clients.md.
        With no adapter, it is held to the vectors' `httpExchanges`.
      other_vectors: Libraries that other suites run, and whose vectors the adapter's waivers may name.
      data: Files that the adapter reads when it runs.
      env: Variables for the harness, and for `$env`. `$(location)` and its kin are expanded.
      env_inherit: The variables that `$env` and capability predicates take from Bazel's caller.
        Their values are masked, and the test stays off shared caches and remote executors.
      upload_env: Lets such a test use shared caches and remote executors, which then get the values.
      live: Needed for vectors with `requires`. The test is then never served from a cache.
      must_have: Capability tokens whose absence fails a vector, instead of skipping it.
      vector_timeout: The seconds that one vector may take.
      implementation: Its name in reports and baselines, by default its language.
      waivers: A waiver file, which `NAME.waive` creates and updates. See docs/waivers.md.
      jobs: How many harness processes share the vectors, at most 256. See docs/jobs.md.
      **kwargs: Common test attributes, such as `size`, `shard_count` and `tags`.
    """
    is_service = server and not adapter and not harness
    if bool(adapter) == bool(harness) and not is_service:
        fail(
            "%s needs an `adapter` (or else a `harness`): an absent implementation must not pass. " % _label(name) +
            "`vector-conformance init` writes one to start from.",
        )
    if not language and not is_service:
        fail("%s needs a `language`." % _label(name))
    if not binary_rule and (binary_attrs or adapter_path):
        fail("%s has `binary_attrs` or `adapter_path`, which go with `binary_rule`." % _label(name))
    if float(vector_timeout) <= 0:
        fail("The `vector_timeout` of %s must be more than 0." % _label(name))
    if type(jobs) != "int" or jobs < 1 or jobs > 256:
        fail("The `jobs` of %s must be a whole number from 1 to 256." % _label(name))

    tags = kwargs.pop("tags", [])
    helper = {key: kwargs[key] for key in _FOR_EVERY_TARGET if key in kwargs}
    helper |= {"tags": depset(tags + ["manual"]).to_list(), "testonly": True, "visibility": ["//visibility:private"]}

    # A parity report in another package reads the parts.
    as_the_suite = helper | {"visibility": kwargs.get("visibility")}
    if adapter:
        language_row(language)
    if adapter and binary_rule:
        harness = name + "_harness"
        env = language_row(language).env | env
        link_harness(harness, language, adapter, adapter_path, binary_rule, binary_attrs, helper)

    suite_parts(
        name = name + PARTS_SUFFIX,
        suite = _label(name),
        language = language,
        implementation = implementation,
        harness = harness or adapter,
        built_in = not harness,
        server = server,
        vectors = vectors,
        other_vectors = other_vectors,
        data = data,
        env = env,
        env_inherit = env_inherit,
        live = live,
        must_have = must_have,
        vector_timeout = str(vector_timeout),
        jobs = jobs,
        waivers = waivers,
        **as_the_suite
    )
    vector_record(name = name + ".record", parts = name + PARTS_SUFFIX, server = server, **helper)
    vector_waive(name = name + ".waive", parts = name + PARTS_SUFFIX, server = server, **helper)
    vector_suite_test(
        name = name,
        parts = name + PARTS_SUFFIX,
        # A harness for another platform cannot run in the build. The test checks the registry too.
        gate = select({Label("@vector_toolchains//:for_this_host"): True, "//conditions:default": False}),
        server = server,
        upload_env = upload_env,
        tags = depset(tags + (["external", "no-cache"] if live else [])).to_list(),
        **({"size": "small"} | kwargs)
    )
