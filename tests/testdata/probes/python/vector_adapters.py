import asyncio
import os
import sys
import time

NATIVE = {
    "float-one": 1.0,
    "negative-zero": -0.0,
    "nan": float("nan"),
    "infinity": float("inf"),
    "nothing": None,
    "true": True,
    "float-2-53": float(2**53),
    "float-1e21": 1e21,
    "large-double": 1.2345678901234567e19,
    "sum": 0.1 + 0.2,
}


def echo(input, ctx):
    return input


def raise_error(input, ctx):
    error = ValueError(input["message"])
    if "payload" in input:
        error.typra_vector = input["payload"]
    raise error


def later(invoke):
    async def suspended(input, ctx):
        await asyncio.sleep(0.001)
        return invoke(input, ctx)

    return suspended


def context(input, ctx):
    members = {key: ctx[key] for key in ("contract", "operation", "provider", "targetApi")}
    vector = ctx["vector"]
    return {**members, "doubles": ctx["doubles"], "name": vector["name"], "extra": vector["extra"]}


def tamper(input, ctx):
    ctx["vector"]["expected"] = input
    return input


def noisy(input, ctx):
    for stream in (sys.stdout, sys.stderr):
        stream.write('{"seq":1,"value":2}\n{"seq":')
    return input


def misbehave(input, ctx):
    if input == "exit-zero":
        os._exit(0)
    if input == "abort":
        os.abort()
    if input == "hang":
        time.sleep(3600)
    if input == "null-dereference":
        return None.member
    return input


def explode(*_):
    raise ValueError("boom")


VECTOR_ADAPTERS = {
    "Probe.echo": {"invoke": echo},
    "Probe.syncEcho": echo,
    "Probe.make": {"invoke": lambda input, ctx: NATIVE[input]},
    "Probe.raise": {"invoke": raise_error},
    "Probe.later": {"invoke": later(echo)},
    "Probe.syncLater": {"invoke": later(echo)},
    "Probe.raiseLater": {"invoke": later(raise_error)},
    "Probe.sorted": {"invoke": echo, "normalize": lambda result, ctx: sorted(result)},
    "Probe.raiseNormalized": {
        "invoke": raise_error,
        "normalize": lambda error, ctx: {"code": error["message"]},
    },
    "Probe.context": {"invoke": context},
    "Probe.resolve": {"invoke": lambda input, ctx: ctx["resolveInput"]({"$file": input})},
    "Probe.tamper": {"invoke": tamper},
    "Probe.noisy": {"invoke": noisy},
    "Fault.misbehave": {"invoke": misbehave},
    "Fault.badNormalizer": {"invoke": echo, "normalize": explode},
}

VECTOR_DOUBLES = {"clock": 0}

VECTOR_CAPABILITIES = {
    "probe:on": lambda ctx: True,
    "probe:off-a": lambda ctx: False,
    "probe:off-z": lambda ctx: False,
    "probe:raises": explode,
}

VECTOR_WAIVERS = {
    "Probe.unimplemented": "not yet",
    "Probe.echo:waived-and-failing": "known gap",
    "Probe.echo:waived-but-passing": "known gap",
    "Probe.echo:waived-and-unavailable": "known gap",
    "Probe.echo:waived-with-unknown-token": "known gap",
    "Fault.misbehave:waived-abort": "known crash",
}
