using System.Text.RegularExpressions;

namespace Contracts;

public sealed class TemplateRenderer : IRenderer
{
    private readonly List<string> kept = [];

    public Task<RenderResult> RenderAsync(RenderRequest request, CancellationToken cancellationToken = default) =>
        Task.FromResult(new RenderResult { Text = Fill(request) });

    public string Preview(RenderRequest request) => Fill(request).Split('\n')[0];

    public Task CommitAsync(RenderResult result)
    {
        if (result.Text == "")
        {
            return Task.FromException(new ArgumentException("empty"));
        }
        kept.Add(result.Text);
        return Task.CompletedTask;
    }

    private static string Fill(RenderRequest request) =>
        Regex.Replace(request.Prompt, @"\{\{(\w+)\}\}", m => request.Values.GetValueOrDefault(m.Groups[1].Value, m.Value));
}
