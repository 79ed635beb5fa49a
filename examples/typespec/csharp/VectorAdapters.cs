using static Contracts.Conformance.ContractAdapters;

namespace Contracts.Conformance;

public static class VectorAdapters
{
    public static Dictionary<string, VectorAdapter> Adapters() => Merge(ForRenderer(new TemplateRenderer()), SampleRoundTrips());
}
