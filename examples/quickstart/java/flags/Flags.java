package flags;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CompletionStage;

/** Feature flags. A user must land in the same bucket whichever SDK asks. */
public final class Flags {
  public record Flag(String key, int percent, List<String> allow, List<String> deny) {}

  public record Decision(boolean on, String reason) {}

  private Flags() {}

  /** Returns 0 to 99: the 32-bit FNV-1a hash of `flag:user` in UTF-8, modulo 100. */
  public static int bucket(String flag, String user) {
    if (user.isEmpty()) {
      throw new IllegalArgumentException("empty-user");
    }
    int state = 0x811c9dc5;
    for (byte each : (flag + ":" + user).getBytes(StandardCharsets.UTF_8)) {
      state = (state ^ Byte.toUnsignedInt(each)) * 16777619;
    }
    return Integer.remainderUnsigned(state, 100);
  }

  /** Decides whether a flag is on for a user, and says why. */
  public static Decision evaluate(Flag flag, String user) {
    if (flag.percent() < 0 || flag.percent() > 100) {
      throw new IllegalArgumentException("bad-percent");
    }
    if (flag.deny().contains(user)) {
      return new Decision(false, "denied");
    }
    if (flag.allow().contains(user)) {
      return new Decision(true, "allowed");
    }
    return new Decision(bucket(flag.key(), user) < flag.percent(), "rollout");
  }

  /** Returns the keys of the flags that are on for a user. */
  public static CompletionStage<List<String>> enabled(
      CompletionStage<List<Flag>> fetched, String user) {
    return fetched.thenApply(
        flags -> flags.stream().filter(flag -> evaluate(flag, user).on()).map(Flag::key).toList());
  }
}
