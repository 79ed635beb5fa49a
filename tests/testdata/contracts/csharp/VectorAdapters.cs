using System.Text.Json.Nodes;

namespace Kitchen.Conformance;

static class VectorAdapters
{
    public static Dictionary<string, VectorAdapter> Adapters() =>
        Generated.Merge(Generated.ForEcho(new Mirror()), Generated.SampleRoundTrips());
}

sealed class Mirror : IEcho
{
    public Scalars Scalars(Scalars value) => value;
    public Task<Options> OptionsAsync(Options value) => Task.FromResult(value);
    public Task<Point3> Point3Async(Point3 value) => Task.FromResult(value);
    public Task<Collections> CollectionsAsync(Collections value) => Task.FromResult(value);
    public Task<Keywords> KeywordsAsync(Keywords value) => Task.FromResult(value);
    public Task<Error> ErrorAsync(Error value) => Task.FromResult(value);
    public Task<Tree> TreeAsync(Tree value) => Task.FromResult(value);
    public Task<IReadOnlyList<IShape>> ShapesAsync(IReadOnlyList<IShape> value) => Task.FromResult(value);
    public Task<Circle> CircleAsync(Circle value) => Task.FromResult(value);
    public Task<ISetting> SettingAsync(ISetting value) => Task.FromResult(value);
    public Colour? Maybe(Colour? value) => value;
    public Task<int> AddAsync(int @in, int step, CancellationToken cancellationToken) => Task.FromResult(@in + step);
    public Task RaiseAsync(string code) => Task.FromException(new VectorException(code, new JsonObject { ["code"] = code }));
    public Task NothingAsync() => Task.CompletedTask;
    public string Present() => "here";
}
