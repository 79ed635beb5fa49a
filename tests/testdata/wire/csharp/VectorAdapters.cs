using System.Text.Json.Nodes;

namespace Wire.Conformance;

public static class VectorAdapters
{
    private static readonly HttpClient Client = new();

    public static Dictionary<string, VectorAdapter> Adapters() => new()
    {
        ["send"] = new(Send),
        ["count"] = new((_, ctx) => ctx.State["n"] = (int)ctx.State.GetValueOrDefault("n", 0)! + 1),
        ["items"] = new((input, _) => Items(input!)),
        ["itemsLater"] = new((input, _) => ItemsLater(input!)),
    };

    private static void Get(string url, int delay)
    {
        Thread.Sleep(delay);
        Client.GetAsync(url).Result.Dispose();
    }

    private static object Send(JsonNode? input, VectorContext ctx)
    {
        foreach (var path in input!["now"]!.AsArray())
        {
            Get(ctx.ServerUrl + path, 0);
        }
        foreach (var path in input["later"]!.AsArray())
        {
            new Thread(() => Get(ctx.ServerUrl + path, 200)).Start();
        }
        return "sent";
    }

    private static IEnumerable<JsonNode> Items(JsonNode input)
    {
        var item = new JsonObject();
        for (var n = 1; n <= (int)input["last"]!; n++)
        {
            item["n"] = n;
            yield return item;
        }
        if ((bool)input["fails"]!)
        {
            throw new IOException("cut short");
        }
    }

    private static async IAsyncEnumerable<JsonNode> ItemsLater(JsonNode input)
    {
        foreach (var item in Items(input))
        {
            await Task.Yield();
            yield return item;
        }
    }
}
