"""vector_parity_report: the verdicts of several suites, side by side."""

load(":explore.bzl", "vector_explore")
load(":generator.bzl", "GENERATOR", "generate")
load(":providers.bzl", "VectorSuiteInfo")
load(":suite.bzl", "PARTS_SUFFIX")
load(":suite_parts.bzl", "run_judge", "write_suite_file")

def _survey(ctx, parts, number):
    suite = parts[VectorSuiteInfo]
    results = ctx.actions.declare_file("%s.results/%d.json" % (ctx.label.name, number))
    files = write_suite_file(ctx, parts, "%s.results/%d.suite.json" % (ctx.label.name, number), in_action = True, with_cases = True)
    run_judge(
        ctx,
        parts,
        command = "survey",
        inputs = files,
        output = results,
        mnemonic = "VectorSurvey",
        progress_message = "Running the vectors of %s for a report" % suite.settings["label"],
    )
    return results

def _report_impl(ctx):
    results = [_survey(ctx, parts, number) for number, parts in enumerate(ctx.attr.parts)]
    generate(
        ctx,
        request = {
            "action": "reporting.report",
            "html": ctx.outputs.html.path,
            "json": ctx.outputs.json.path,
            "markdown": ctx.outputs.markdown.path,
            "results": [file.path for file in results],
        },
        inputs = depset(results),
        outputs = [ctx.outputs.html, ctx.outputs.markdown, ctx.outputs.json],
        in_worker = True,
        mnemonic = "VectorReport",
        progress_message = "Writing the parity report %{label}",
    )

_vector_parity_report = rule(
    implementation = _report_impl,
    attrs = {
        "html": attr.output(),
        "json": attr.output(),
        "markdown": attr.output(),
        "parts": attr.label_list(providers = [VectorSuiteInfo], allow_empty = False),
    },
    toolchains = [GENERATOR],
)

def vector_parity_report(name, suites, **kwargs):
    """Builds `NAME.html`, `NAME.md` and `NAME.json`, whether the suites and their gates pass or not.

    Vectors with `$env` or `requires` show as not run. A time-out fails the build, so that it is never cached.

    `bazel run NAME.explore` finds inputs on which the suites' implementations differ, and
    `bazel run NAME.ask -- Contract.operation JSON` shows their answers to one. See docs/explore.md.

    Args:
      name: The target's name.
      suites: `vector_conformance_suite` targets, by their own names and not by aliases.
      **kwargs: Common attributes.
    """
    labels = [native.package_relative_label(suite) for suite in suites]
    parts = [label.same_package_label(label.name + PARTS_SUFFIX) for label in labels]
    for command in ("ask", "explore"):
        vector_explore(
            name = "%s.%s" % (name, command),
            command = command,
            parts = parts,
            tags = ["manual"],
            testonly = True,
            visibility = ["//visibility:private"],
            **{key: kwargs[key] for key in kwargs if key.endswith("compatible_with")}
        )
    _vector_parity_report(
        name = name,
        parts = parts,
        html = name + ".html",
        json = name + ".json",
        markdown = name + ".md",
        testonly = True,
        **kwargs
    )
