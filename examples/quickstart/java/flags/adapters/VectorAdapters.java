package flags.adapters;

import com.fasterxml.jackson.databind.JsonNode;
import flags.Flags;
import flags.Flags.Flag;
import flags.VectorRunner.VectorAdapter;
import flags.VectorRunner.VectorContext;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

public final class VectorAdapters {
  private VectorAdapters() {}

  public static Map<String, VectorAdapter> adapters() {
    return Map.of(
        "Flags.bucket", new VectorAdapter(VectorAdapters::bucket),
        "Flags.evaluate", new VectorAdapter(VectorAdapters::evaluate),
        "Flags.enabled", new VectorAdapter(VectorAdapters::enabled));
  }

  private static Object bucket(JsonNode input, VectorContext ctx) {
    return Flags.bucket(input.get("flag").asText(), input.get("user").asText());
  }

  private static Object evaluate(JsonNode input, VectorContext ctx) {
    return Flags.evaluate(flag(input.get("flag")), input.get("user").asText());
  }

  private static Object enabled(JsonNode input, VectorContext ctx) {
    List<Flag> flags = input.get("flags").valueStream().map(VectorAdapters::flag).toList();
    return Flags.enabled(CompletableFuture.supplyAsync(() -> flags), input.get("user").asText());
  }

  private static Flag flag(JsonNode json) {
    return new Flag(
        json.get("key").asText(),
        json.get("percent").asInt(),
        json.path("allow").valueStream().map(JsonNode::asText).toList(),
        json.path("deny").valueStream().map(JsonNode::asText).toList());
  }
}
