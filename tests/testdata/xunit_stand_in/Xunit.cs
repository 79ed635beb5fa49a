// The few members of xUnit v3 that an emitted suite uses, and a runner for them.
// It starts all rows at once, last first, and writes their outcomes to the file that it is given.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.Json;
using System.Threading;
using System.Threading.Tasks;

namespace Xunit;

[AttributeUsage(AttributeTargets.Method)]
internal sealed class TheoryAttribute : Attribute;

[AttributeUsage(AttributeTargets.Method)]
internal sealed class MemberDataAttribute(string memberName) : Attribute
{
    public string MemberName => memberName;
}

[AttributeUsage(AttributeTargets.Class)]
internal sealed class CollectionAttribute(string name) : Attribute
{
    public string Name => name;
}

[AttributeUsage(AttributeTargets.Class)]
internal sealed class CollectionDefinitionAttribute(string name) : Attribute
{
    public string Name => name;

    public bool DisableParallelization { get; set; }
}

/// <summary>What is made before a class's tests, and disposed of after them.</summary>
public interface IClassFixture<T> where T : class;

/// <summary>One test of a theory.</summary>
public sealed class TheoryDataRow<T>(T data)
{
    internal T Data => data;

    internal string? TestDisplayName { get; set; }

    internal string? Label { get; set; }
}

internal static class Assert
{
    public static void Skip(string reason) => throw new InvalidOperationException(Runner.SkipToken + reason);

    public static void Fail(string message) => throw new InvalidOperationException(message);
}

internal sealed class Runner : SynchronizationContext
{
    public const string SkipToken = "$XunitDynamicSkip$";

    public override void Post(SendOrPostCallback callback, object? state) => ThreadPool.QueueUserWorkItem(_ =>
    {
        SetSynchronizationContext(this);
        callback(state);
    });

    private static async Task<int> Main(string[] arguments)
    {
        var theory = typeof(Runner).Assembly.GetExportedTypes().SelectMany(type => type.GetMethods())
            .Single(method => method.IsDefined(typeof(TheoryAttribute)));
        var source = theory.DeclaringType!.GetMethod(theory.GetCustomAttribute<MemberDataAttribute>()!.MemberName)!;
        try
        {
            var rows = (IEnumerable<TheoryDataRow<string>>)source.Invoke(null, null)!;
            var fixture = theory.DeclaringType.GetInterface("IClassFixture`1")!.GenericTypeArguments[0];
            using var session = (IDisposable)Activator.CreateInstance(fixture)!;
            var results = await Task.WhenAll(rows.Reverse().Select(row => Task.Run(() => Run(theory, row))));
            File.WriteAllText(arguments[0], JsonSerializer.Serialize(results));
            return results.Any(result => result[1] == "fail") ? 1 : 0;
        }
        catch (Exception outsideTests)
        {
            Console.WriteLine(outsideTests);
            return 1;
        }
    }

    private static async Task<string[]> Run(MethodInfo theory, TheoryDataRow<string> row)
    {
        var name = row.Label == "" ? row.TestDisplayName! : $"{row.TestDisplayName}({row.Data})";
        SetSynchronizationContext(new Runner());
        try
        {
            await (Task)theory.Invoke(Activator.CreateInstance(theory.DeclaringType!), [row.Data])!;
            return [name, "pass", ""];
        }
        catch (Exception error)
        {
            var skipped = error.Message.StartsWith(SkipToken, StringComparison.Ordinal);
            return [name, skipped ? "skip" : "fail", error.Message.Replace(SkipToken, "")];
        }
    }
}
