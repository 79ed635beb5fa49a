using System.Text.Json.Nodes;

namespace Models.Conformance;

static class VectorAdapters
{
    public static Dictionary<string, VectorAdapter> Adapters() => Generated.Merge(
        Generated.ForStore(new Mirror()),
        Generated.SampleRoundTrips(),
        new()
        {
            ["Loader.text"] = new((input, ctx) => Text(input!)),
            ["Loader.exact"] = new((input, ctx) => OrMessage(() => All.FromJson((string)input!).ToJson())),
            ["Loader.hooks"] = new((input, ctx) => Hooks((string)input!)),
            ["Loader.wire"] = new((input, ctx) => new Options { MaxTokens = 1, Seed = 2, Other = "x" }.ToWire((string)input!)),
            ["Loader.built"] = new((input, ctx) => Built().Select(each => OrMessage(() => each.Save())).ToList()),
        });

    static object? Text(JsonNode input)
    {
        var context = new SaveContext
        {
            CollectionFormat = (bool)input["array"]! ? CollectionFormat.Array : CollectionFormat.Object,
            UseShorthand = !(bool)input["long"]!,
        };
        try
        {
            return All.FromJson((string)input["text"]!).Save(context);
        }
        catch (ModelException error)
        {
            return new { refused = error.Steps };
        }
    }

    static object Hooks(string text)
    {
        List<string> before = [], after = [];
        int loaded = 0, saving = 0;
        var load = new LoadContext
        {
            PreProcess = (raw, path) =>
            {
                before.Add(path);
                return raw?.ToString() == "$" ? "expanded" : raw;
            },
            PostProcess = model => { loaded++; return model; },
        };
        var save = new SaveContext
        {
            PreSave = model => { saving++; return model; },
            PostSave = (json, path) =>
            {
                after.Add(path);
                if (path == "")
                {
                    json["stamped"] = true;
                }
                return json;
            },
        };
        var value = All.FromJson(text, load).Save(save);
        return new { value, before, loaded, saving, after };
    }

    static IVectorModel[] Built() =>
    [
        Message.User("{author}"),
        Message.CreateAuthor("me"),
        new All { Clear = null },
        new All { Small = 10 },
        new All { F64 = double.NaN },
        new Labels { Id = "i", AdditionalProperties = new Dictionary<string, int> { ["id"] = 1 } },
    ];

    static object OrMessage(Func<object> action)
    {
        try
        {
            return action();
        }
        catch (ModelException error)
        {
            return error.Message;
        }
    }
}

sealed class Mirror : IStore
{
    public All Load(All value) => value;
    public Task<Value> SaveAsync(Value value) => Task.FromResult(value);
    public Task<IReadOnlyList<ILink>> ListAsync(IReadOnlyList<ILink> value) => Task.FromResult(value);
}
