using System.Text;

namespace FeatureFlags;

public sealed class FlagException(string code) : Exception(code);

public sealed record Flag(string Key, int Percent, string[]? Allow = null, string[]? Deny = null);

public sealed record Decision(bool On, string Reason);

/// <summary>Feature flags. A user must land in the same bucket whichever SDK asks.</summary>
public static class Flags
{
    /// <summary>Returns 0 to 99: the 32-bit FNV-1a hash of <c>flag:user</c> in UTF-8, modulo 100.</summary>
    public static int Bucket(string flag, string user)
    {
        if (user.Length == 0)
        {
            throw new FlagException("empty-user");
        }
        var state = 2166136261;
        foreach (var octet in Encoding.UTF8.GetBytes($"{flag}:{user}"))
        {
            state = unchecked((state ^ octet) * 16777619);
        }
        return (int)(state % 100);
    }

    /// <summary>Decides whether a flag is on for a user, and says why.</summary>
    public static Decision Evaluate(Flag flag, string user) => flag switch
    {
        { Percent: < 0 or > 100 } => throw new FlagException("bad-percent"),
        { Deny: { } denied } when denied.Contains(user) => new(false, "denied"),
        { Allow: { } allowed } when allowed.Contains(user) => new(true, "allowed"),
        _ => new(Bucket(flag.Key, user) < flag.Percent, "rollout"),
    };

    /// <summary>Returns the keys of the flags that are on for a user.</summary>
    public static async Task<List<string>> EnabledAsync(Func<Task<Flag[]>> fetchFlags, string user)
    {
        var flags = await fetchFlags().WaitAsync(TimeSpan.FromSeconds(5));
        return [.. flags.Where(flag => Evaluate(flag, user).On).Select(flag => flag.Key)];
    }
}
