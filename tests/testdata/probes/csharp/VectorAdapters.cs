using System.Text.Json.Nodes;

namespace Probes.Conformance;

public static class VectorAdapters
{
    public static Dictionary<string, VectorAdapter> Adapters() => new()
    {
        ["Probe.echo"] = new VectorAdapter { Invoke = Echo },
        ["Probe.syncEcho"] = new(Echo),
        ["Probe.make"] = new(Make),
        ["Probe.raise"] = new(Raise),
        ["Probe.later"] = new((input, ctx) => Later(() => input)),
        ["Probe.syncLater"] = new((input, ctx) => new ValueTask<JsonNode?>(Later(() => input))),
        ["Probe.raiseLater"] = new((input, ctx) => Later(() => Raise(input, ctx))),
        ["Probe.sorted"] = new(Echo, Sorted),
        ["Probe.raiseNormalized"] = new(Raise, (error, ctx) => new JsonObject { ["code"] = (string?)error!["message"] }),
        ["Probe.context"] = new(Context),
        ["Probe.resolve"] = new((input, ctx) => ctx.ResolveInput(new JsonObject { ["$file"] = input })),
        ["Probe.tamper"] = new((input, ctx) => ctx.Vector["expected"] = input),
        ["Probe.noisy"] = new(Noisy),
        ["Fault.misbehave"] = new(Misbehave),
        ["Fault.badNormalizer"] = new(Echo, (result, ctx) => throw new ArgumentException("boom")),
    };

    public static JsonNode? Doubles() => new JsonObject { ["clock"] = 0 };

    public static Dictionary<string, Func<VectorContext, bool>> Capabilities() => new()
    {
        ["probe:on"] = ctx => true,
        ["probe:off-a"] = ctx => false,
        ["probe:off-z"] = ctx => false,
        ["probe:raises"] = ctx => throw new ArgumentException("boom"),
    };

    public static Dictionary<string, string> Waivers() => new()
    {
        ["Probe.unimplemented"] = "not yet",
        ["Probe.echo:waived-and-failing"] = "known gap",
        ["Probe.echo:waived-but-passing"] = "known gap",
        ["Probe.echo:waived-and-unavailable"] = "known gap",
        ["Probe.echo:waived-with-unknown-token"] = "known gap",
        ["Fault.misbehave:waived-abort"] = "known crash",
    };

    private static JsonNode? Echo(JsonNode? input, VectorContext ctx) => input;

    private static JsonNode? Make(JsonNode? input, VectorContext ctx) => (string?)input switch
    {
        "float-one" => 1.0,
        "negative-zero" => -0.0,
        "nan" => double.NaN,
        "infinity" => double.PositiveInfinity,
        "nothing" => null,
        "true" => true,
        "float-2-53" => Math.Pow(2, 53),
        "float-1e21" => 1e21,
        "large-double" => 1.2345678901234567e19,
        "sum" => 0.1 + 0.2,
        _ => throw new NotImplementedException(),
    };

    private static JsonNode? Raise(JsonNode? input, VectorContext ctx)
    {
        var message = (string)input!["message"]!;
        throw input["payload"] is { } payload ? new VectorException(message, payload) : new ArgumentException(message);
    }

    private static async Task<JsonNode?> Later(Func<JsonNode?> result)
    {
        await Task.Delay(1);
        return result();
    }

    private static JsonNode? Sorted(JsonNode? result, VectorContext ctx) =>
        new JsonArray([.. result!.AsArray().GetValues<double>().Order()]);

    private static JsonNode? Context(JsonNode? input, VectorContext ctx) => new JsonObject
    {
        ["contract"] = ctx.Contract,
        ["operation"] = ctx.Operation,
        ["provider"] = ctx.Provider,
        ["targetApi"] = ctx.TargetApi,
        ["doubles"] = ctx.Doubles,
        ["name"] = ctx.Vector["name"]?.DeepClone(),
        ["extra"] = ctx.Vector["extra"]?.DeepClone(),
    };

    private static JsonNode? Noisy(JsonNode? input, VectorContext ctx)
    {
        Console.Out.Write("{\"seq\":1,\"value\":2}\n{\"seq\":");
        Console.Error.Write("{\"seq\":1,\"value\":2}\n{\"seq\":");
        return input;
    }

    private static JsonNode? Misbehave(JsonNode? input, VectorContext ctx)
    {
        switch ((string?)input)
        {
            case "exit-zero":
                Environment.Exit(0);
                break;
            case "abort":
                Environment.FailFast("abort");
                break;
            case "hang":
                Thread.Sleep(Timeout.Infinite);
                break;
            case "null-dereference":
                return ctx.Provider!.Length;
        }
        return input;
    }
}
