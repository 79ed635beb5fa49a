using System.Text.Json.Nodes;

namespace Bench.Conformance;

public static class VectorAdapters
{
    public static Dictionary<string, VectorAdapter> Adapters() => new()
    {
        ["Echo.echo"] = new((input, ctx) => Echo(input)),
        ["Loop.run"] = new((input, ctx) => JsonValue.Create(Loop((string)input!))),
    };

    private static JsonNode? Echo(JsonNode? input) => input;

    private static int Loop(string path) =>
        JsonNode.Parse(File.ReadAllBytes(path), documentOptions: new() { MaxDepth = 128 })!["operations"]!["echo"]!["vectors"]!
            .AsArray()
            .Count(vector => JsonNode.DeepEquals(Echo(vector!["input"]), vector["expected"]));
}
