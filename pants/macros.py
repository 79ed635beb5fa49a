"""The Pants macros of rules_conformance. Written by its pants/install; see its docs/pants.md.

They only hand files and options to the generator: tools/vector_conformance/actions/pants.py.
A prelude can load no module, and shares its names with every other, hence the prefixes.
"""
# ruff: noqa: F821

_VECTOR_HOME = "3rdparty/vector_conformance"
_VECTOR_TIMEOUT = 900
_VECTOR_TOOL_ENV = (
    *("HOME", "XDG_CACHE_HOME", "VECTOR_CONFORMANCE_CACHE"),
    *("NODE_EXTRA_CA_CERTS", "PIP_CERT", "SSL_CERT_DIR", "SSL_CERT_FILE"),
)


def vector_library(name: str, srcs: Sequence[str], data: Sequence[str] = (), **kwargs: Any) -> None:
    """Vector files and their fixtures. Each entry is a path, a glob or an address.

    srcs: Vector files. They may be generated.
    data: The files that `imports`, `$file`, `$json` and `resolveInput` read.
    """
    sources = _vector_targets(f"{name}.srcs", srcs)
    fixtures = _vector_targets(f"{name}.data", data)
    _vector_step(name, "library", {"srcs": list(srcs)}, sources, sources + fixtures, **kwargs)


def vector_adapter(
    name: str,
    language: str,
    main: str,
    srcs: Sequence[str] = (),
    data: Sequence[str] = (),
    adapter_path: str = "",
    **kwargs: Any,
) -> None:
    """An adapter in a language other than Python, built as `vector-conformance run` builds it.

    main: The path of the source file that holds the registry.
    srcs: The other sources and the project's manifests, as paths, globs or addresses.
    data: Files that the adapter reads when it runs.
    adapter_path: The adapter's name in its language, where its file does not tell it.
    """
    if language == "python":
        raise ValueError(
            f"{_vector_address(name)}: a Python adapter needs no vector_adapter."
            " Give the suite its `python_sources` target."
        )
    sources = _vector_targets(f"{name}.srcs", [main, *srcs, *data])
    request = {"language": language, "main": main, "adapter_path": adapter_path, "pex": False}
    _vector_step(name, "adapter", request, [], sources, **_vector_cache_scope("session"), **kwargs)


def vector_conformance_suite(
    name: str,
    vectors: Sequence[str],
    language: str = "",
    adapter: str = "",
    adapter_path: str = "",
    binary_attrs: Mapping[str, Any] = (),
    harness: str = "",
    harness_command: Sequence[str] = (),
    server: str = "",
    server_command: Sequence[str] = (),
    other_vectors: Sequence[str] = (),
    data: Sequence[str] = (),
    env: Mapping[str, str] = (),
    env_inherit: Sequence[str] = (),
    upload_env: bool = False,
    live: bool = False,
    must_have: Sequence[str] = (),
    vector_timeout: float = 30,
    jobs: int = 1,
    timeout: int = _VECTOR_TIMEOUT,
    waivers: str = "",
    **kwargs: Any,
) -> None:
    """A test that holds one adapter to some vectors.

    vectors: `vector_library` targets.
    language: The adapter's language. With `harness`, any name. A service alone needs none.
    adapter: For Python a `python_sources` target, and otherwise a `vector_adapter`.
    adapter_path: A Python adapter's module name, where its sources do not tell it.
    binary_attrs: More fields for a Python adapter's `pex_binary`, such as `resolve`.
    harness: In place of an adapter, the path or address of a program that speaks the protocol.
    harness_command: The words that start it, from the build root. Needed with an address.
    server: The path or address of a program that listens on 127.0.0.1 at `$PORT` meanwhile.
        With no adapter, it is held to the vectors' `httpExchanges`.
    server_command: As `harness_command`, for the server.
    other_vectors: Libraries that other suites run, and whose vectors the waivers may name.
    data: Files that the adapter reads when it runs.
    env: Variables for the harness, and for `$env`.
    env_inherit: The variables that `$env` and capability predicates take from the caller.
    upload_env: Lets a test with `env_inherit` use a remote cache, which then gets the values.
    live: Needed for vectors with `requires`. The test is then never served from a cache.
    must_have: Capability tokens whose absence fails a vector, instead of skipping it.
    vector_timeout: The seconds that one vector may take.
    jobs: How many harness processes share the vectors, at most 256.
    timeout: The seconds that the whole test may take, with the build of its harness.
    waivers: The path of a waiver file, which `vector-conformance waive` writes.
    """
    address, is_pex = _vector_address(name), bool(adapter) and language == "python"
    is_service = bool(server) and not adapter and not harness
    if bool(adapter) == bool(harness) and not is_service:
        raise ValueError(
            f"{address} needs an `adapter` (or else a `harness`):"
            " an absent implementation must not pass."
        )
    if not language and not is_service:
        raise ValueError(f"{address} needs a `language`.")
    if not vectors:
        raise ValueError(f"{address} has no `vectors`.")
    if (adapter_path or binary_attrs) and not is_pex:
        raise ValueError(f"{address}: `adapter_path` and `binary_attrs` go with a Python adapter.")
    if _vector_is_address(waivers):
        raise ValueError(f"The `waivers` of {address} must be a path, not an address.")
    if vector_timeout <= 0:
        raise ValueError(f"The `vector_timeout` of {address} must be more than 0.")
    if type(jobs) is not int or not 1 <= jobs <= 256:
        raise ValueError(f"The `jobs` of {address} must be a whole number from 1 to 256.")

    inputs = [*vectors, *other_vectors, *_vector_targets(f"{name}.data", data)]
    if not is_service:
        inputs += [adapter] if adapter else _vector_targets(f"{name}.harness", [harness])
    if is_pex:
        adapter = _vector_pex(f"{name}.adapter", adapter, adapter_path, dict(binary_attrs))
        inputs.append(adapter)
    if waivers:
        inputs += _vector_targets(f"{name}.waivers", [waivers])
    if server:
        inputs += _vector_targets(f"{name}.server", [server])
    if env_inherit and not upload_env and not _vector_cache_scope("session"):
        raise ValueError(
            f"{address} has `env_inherit`, and before 2.30 Pants cannot keep a test's variables off"
            " a remote cache. If you have none, or the values are no secret, add:\n"
            "    upload_env=True,"
        )
    if live:
        kwargs |= _vector_cache_scope("session")
    elif env_inherit and not upload_env:
        kwargs = _vector_cache_scope("success_per_pantsd_restart") | kwargs
    needs_force = live and "cache_scope" not in kwargs
    request = {
        "address": address,
        "language": language,
        "vectors": list(vectors),
        "other_vectors": list(other_vectors),
        "adapter": adapter,
        "command": _vector_command(address, "harness", harness, harness_command),
        "server": _vector_command(address, "server", server, server_command),
        "declared": {"env": dict(env), "env_inherit": list(env_inherit), "live": live},
        "needs_force": needs_force,
        "must_have": list(must_have),
        "vector_timeout": vector_timeout,
        "jobs": jobs,
        "waivers": waivers,
    }
    variables = ["VECTOR_CONFORMANCE_FILTER", "VECTOR_CONFORMANCE_MUST_HAVE", *env_inherit]
    variables += ["PANTS_TEST_FORCE"] * needs_force
    fields = _vector_call("test", request, inputs, variables)
    _vector_test_type()(name=name, timeout=timeout, **fields, **kwargs)


def vector_generator() -> None:
    """Builds the generator and its interpreter, as Bazel does. pants/install writes its one use."""
    file(name="sources", source="sources.zip")
    build = "python3 -Im zipfile -e sources.zip sources"
    build += " && python3 -IB sources/tools/bootstrap generator generator"
    shell_command(
        name="generator",
        execution_dependencies=[":sources"],
        output_directories=["generator"],
        timeout=_VECTOR_TIMEOUT,
        **_vector_shell(build, []),
    )


def _vector_command(suite: str, field: str, program: str, words: Sequence[str]) -> list:
    """Returns the words that start a program, or none if there is no program."""
    if words and not program:
        raise ValueError(f"{suite}: `{field}_command` needs a `{field}`, for Pants to depend on.")
    if _vector_is_address(program) and not words:
        raise ValueError(f"{suite}: a `{field}` that is an address needs a `{field}_command`.")
    return list(words) or ([f"./{build_file_dir() / program}"] if program else [])


def _vector_pex(name: str, adapter: str, adapter_path: str, fields: Mapping[str, Any]) -> str:
    """Lets Pants gather a Python adapter and its requirements, in a pex with no entry point."""
    pex = f"{name}.pex"
    own = {
        "dependencies": [adapter, *fields.get("dependencies", [])],
        "layout": "packed",
        "output_path": str(build_file_dir() / pex),
    }
    pex_binary(name=pex, **(fields | own))
    request = {"language": "python", "main": pex, "adapter_path": adapter_path, "pex": True}
    _vector_step(
        name, "adapter", request, [f":{pex}"], [f":{pex}"], **_vector_cache_scope("session")
    )
    return f":{name}"


def _vector_step(
    name: str, kind: str, request: dict, inputs: list, outputs: list, **kwargs: Any
) -> None:
    """A macro cannot read another target, so each leaves a file that describes it to suites."""
    fields = _vector_call(kind, {"name": name, **request}, inputs, [])
    shell_command(
        name=name,
        output_files=[str(build_file_dir() / f"{name}.vector_{kind}")],
        output_dependencies=outputs,
        **fields,
        **({"timeout": _VECTOR_TIMEOUT} | kwargs),
    )


def _vector_call(action: str, request: dict, inputs: list, variables: list) -> dict:
    """The request goes in a variable, so that no text of the user's is read by a shell."""
    generator = f"{_VECTOR_HOME}/generator"
    command = f"exec {generator}/python/bin/python3 -ISB -Xutf8 {generator}/site"
    command += """ action '{"action": "pants.start"}'"""
    # Pants fills in this placeholder wherever it stands.
    request = {"action": f"pants.{action}", "folder": str(build_file_dir()), **request}
    literal = ascii(request).replace("{chroot}", r"\x7bchroot}")
    return {
        "execution_dependencies": [f"//{_VECTOR_HOME}:generator", *inputs],
        "workdir": "/",
        **_vector_shell(command, [f"VECTOR_CONFORMANCE_REQUEST={literal}", *variables]),
    }


def _vector_shell(command: str, variables: list) -> dict:
    """Pants sets PATH itself, so the caller's travels under another name."""
    path, more = env("PATH", ""), env("VECTOR_CONFORMANCE_TOOL_ENV", "")
    variables = [*variables, *_VECTOR_TOOL_ENV, *more.split(), f"VECTOR_CONFORMANCE_PATH={path}"]
    return {
        "command": f'export PATH="$VECTOR_CONFORMANCE_PATH" && {command}',
        "extra_env_vars": sorted(set(variables)),
    }


def _vector_targets(name: str, entries: Sequence[str]) -> list:
    """Returns the addresses among some entries, and that of a `files` target for the rest."""
    if isinstance(entries, str):
        raise TypeError(f"{_vector_address(name)} must be a list, not the string {entries!r}.")
    addresses = [entry for entry in entries if _vector_is_address(entry)]
    if globs := [entry for entry in entries if entry not in addresses]:
        files(name=name, sources=globs)
        addresses.append(f":{name}")
    return addresses


def _vector_is_address(entry: str) -> bool:
    return entry.startswith("//") or ":" in entry


def _vector_address(name: str) -> str:
    return f"//{'/'.join(build_file_dir().parts)}:{name}"


def _vector_test_type() -> Callable[..., None]:
    """It lost its prefix in Pants 2.26."""
    return globals().get("test_shell_command") or experimental_test_shell_command


def _vector_cache_scope(scope: str) -> dict:
    """Returns the field that limits how long a result is kept. Tests have it from Pants 2.30."""
    return {"cache_scope": scope} if hasattr(_vector_test_type(), "cache_scope") else {}
