using System.Text.Json;
using System.Text.Json.Nodes;

namespace FeatureFlags.Conformance;

public static class VectorAdapters
{
    private static readonly JsonSerializerOptions CamelCase = new(JsonSerializerDefaults.Web);

    public static Dictionary<string, VectorAdapter> Adapters() => new()
    {
        ["Flags.bucket"] = new((input, ctx) => Flags.Bucket(Read<string>(input, "flag"), Read<string>(input, "user"))),
        ["Flags.evaluate"] = new((input, ctx) => JsonSerializer.SerializeToNode(
            Flags.Evaluate(Read<Flag>(input, "flag"), Read<string>(input, "user")), CamelCase)),
        ["Flags.enabled"] = new((input, ctx) => Flags.EnabledAsync(
            () => Task.FromResult(Read<Flag[]>(input, "flags")), Read<string>(input, "user"))),
    };

    private static T Read<T>(JsonNode? input, string name) => input![name].Deserialize<T>(CamelCase)!;
}
