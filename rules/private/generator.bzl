"""The generator's toolchain, and the way to call it."""

GENERATOR = Label("//rules:generator_toolchain_type")

# No user site-packages, no PYTHON* variables, and no bytecode written beside the inputs.
PYTHON_FLAGS = ["-ISB", "-Xutf8"]

_WORKER = {
    "requires-worker-protocol": "json",
    "supports-workers": "1",
    "worker-key-mnemonic": "VectorGenerator",
}

def _vector_generator_toolchain_impl(ctx):
    python = depset([ctx.file.interpreter] + ctx.files.interpreter_files)
    return [platform_common.ToolchainInfo(
        interpreter = ctx.file.interpreter,
        generator = ctx.file.generator,
        generator_files = depset([ctx.file.generator] + ctx.files.generator_files, transitive = [python]),
        judge = ctx.file.judge,
        judge_files = depset([ctx.file.judge] + ctx.files.judge_files, transitive = [python]),
    )]

vector_generator_toolchain = rule(
    doc = "The generator and the judge, with the Python that runs them.",
    implementation = _vector_generator_toolchain_impl,
    attrs = {
        "generator": attr.label(
            doc = "The `__main__.py` of the folder in which the generator's pex is installed.",
            allow_single_file = True,
            mandatory = True,
        ),
        "generator_files": attr.label_list(doc = "The rest of that folder.", allow_files = True),
        "interpreter": attr.label(
            doc = "The Python for which the pex was built.",
            allow_single_file = True,
            mandatory = True,
        ),
        "interpreter_files": attr.label_list(doc = "What that Python needs.", allow_files = True),
        "judge": attr.label(
            doc = "The `__main__.py` of the judge.",
            allow_single_file = True,
            mandatory = True,
        ),
        "judge_files": attr.label_list(doc = "The judge's modules.", allow_files = True),
    },
)

def generate(ctx, request, inputs, outputs, mnemonic, progress_message, in_worker = False):
    """Runs one of the actions in tools/vector_conformance/actions.

    Args:
      ctx: The context of a rule with the GENERATOR toolchain.
      request: A dict: `action`, and that action's arguments.
      inputs: A depset of the files that it reads.
      outputs: The files that it writes.
      mnemonic: As for `ctx.actions.run`.
      progress_message: As for `ctx.actions.run`.
      in_worker: Whether it can do without a sandbox, since it starts no program and reads only
        the files that its request names.
    """
    toolchain = ctx.toolchains[GENERATOR]
    arguments = ctx.actions.args()
    arguments.add(json.encode(request))
    arguments.use_param_file("@%s", use_always = True)
    arguments.set_param_file_format("multiline")
    ctx.actions.run(
        executable = toolchain.interpreter,
        arguments = PYTHON_FLAGS + [toolchain.generator.dirname, "action", arguments],
        inputs = inputs,
        tools = toolchain.generator_files,
        outputs = outputs,
        execution_requirements = {"block-network": ""} | (_WORKER if in_worker else {}),
        mnemonic = mnemonic,
        progress_message = progress_message,
        toolchain = GENERATOR,
    )
