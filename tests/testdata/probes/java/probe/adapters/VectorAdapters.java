package probe.adapters;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import probe.VectorRunner.Capability;
import probe.VectorRunner.VectorAdapter;
import probe.VectorRunner.VectorContext;
import probe.VectorRunner.VectorException;

public final class VectorAdapters {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private VectorAdapters() {}

  public static Map<String, VectorAdapter> adapters() {
    Map<String, VectorAdapter> m = new HashMap<>();
    m.put("Probe.echo", new VectorAdapter(VectorAdapters::echo));
    m.put("Probe.syncEcho", m.get("Probe.echo"));
    m.put("Probe.make", new VectorAdapter(VectorAdapters::make));
    m.put("Probe.raise", new VectorAdapter(VectorAdapters::raise));
    m.put("Probe.later", new VectorAdapter((input, ctx) -> later(() -> input)));
    m.put("Probe.syncLater", m.get("Probe.later"));
    m.put("Probe.raiseLater", new VectorAdapter((input, ctx) -> later(() -> raise(input, ctx))));
    m.put("Probe.sorted", new VectorAdapter(VectorAdapters::echo, VectorAdapters::sorted));
    m.put(
        "Probe.raiseNormalized",
        new VectorAdapter(
            VectorAdapters::raise, (error, ctx) -> Map.of("code", error.get("message"))));
    m.put("Probe.context", new VectorAdapter(VectorAdapters::context));
    m.put(
        "Probe.resolve",
        new VectorAdapter((input, ctx) -> ctx.resolveInput(Map.of("$file", input))));
    m.put("Probe.tamper", new VectorAdapter(VectorAdapters::tamper));
    m.put("Probe.noisy", new VectorAdapter(VectorAdapters::noisy));
    m.put("Fault.misbehave", new VectorAdapter(VectorAdapters::misbehave));
    m.put(
        "Fault.badNormalizer", new VectorAdapter(VectorAdapters::echo, (value, ctx) -> explode()));
    return m;
  }

  public static Map<String, String> waivers() {
    return Map.of(
        "Probe.unimplemented", "not yet",
        "Probe.echo:waived-and-failing", "known gap",
        "Probe.echo:waived-but-passing", "known gap",
        "Probe.echo:waived-and-unavailable", "known gap",
        "Probe.echo:waived-with-unknown-token", "known gap",
        "Fault.misbehave:waived-abort", "known crash");
  }

  public static JsonNode doubles() {
    return NODES.objectNode().put("clock", 0);
  }

  public static Map<String, Capability> capabilities() {
    return Map.of(
        "probe:on", ctx -> true,
        "probe:off-a", ctx -> false,
        "probe:off-z", ctx -> false,
        "probe:raises", ctx -> explode());
  }

  private static JsonNode echo(JsonNode input, VectorContext ctx) {
    return input;
  }

  private static JsonNode make(JsonNode input, VectorContext ctx) {
    return switch (input.asText()) {
      case "float-one" -> NODES.numberNode(1.0);
      case "negative-zero" -> NODES.numberNode(-0.0);
      case "nan" -> NODES.numberNode(Double.NaN);
      case "infinity" -> NODES.numberNode(Double.POSITIVE_INFINITY);
      case "nothing" -> null;
      case "true" -> NODES.booleanNode(true);
      case "float-2-53" -> NODES.numberNode(0x1p53);
      case "float-1e21" -> NODES.numberNode(1e21);
      case "large-double" -> NODES.numberNode(1.2345678901234567e19);
      case "sum" -> NODES.numberNode(0.1 + 0.2);
      default -> throw new UnsupportedOperationException(input.asText());
    };
  }

  private static JsonNode raise(JsonNode input, VectorContext ctx) {
    String message = input.get("message").asText();
    throw input.has("payload")
        ? new VectorException(message, input.get("payload"))
        : new IllegalArgumentException(message);
  }

  private static CompletableFuture<JsonNode> later(Supplier<JsonNode> work) {
    return CompletableFuture.supplyAsync(work, CompletableFuture.delayedExecutor(1, MILLISECONDS));
  }

  private static JsonNode sorted(JsonNode result, VectorContext ctx) {
    List<JsonNode> numbers = new ArrayList<>();
    result.forEach(numbers::add);
    numbers.sort(Comparator.comparingDouble(JsonNode::doubleValue));
    return NODES.arrayNode().addAll(numbers);
  }

  private static JsonNode context(JsonNode input, VectorContext ctx) {
    ObjectNode members = NODES.objectNode();
    members.put("contract", ctx.contract).put("operation", ctx.operation);
    members.put("provider", ctx.provider).put("targetApi", ctx.targetApi);
    members.set("doubles", ctx.doubles);
    members.set("name", ctx.vector.get("name"));
    members.set("extra", ctx.vector.get("extra"));
    return members;
  }

  private static JsonNode tamper(JsonNode input, VectorContext ctx) {
    ((ObjectNode) ctx.vector).set("expected", input);
    return input;
  }

  private static JsonNode noisy(JsonNode input, VectorContext ctx) {
    System.out.print("{\"seq\":1,\"value\":2}\n{\"seq\":");
    System.err.print("{\"seq\":1,\"value\":2}\n{\"seq\":");
    return input;
  }

  private static JsonNode misbehave(JsonNode input, VectorContext ctx) throws InterruptedException {
    switch (input.asText()) {
      case "exit-zero" -> System.exit(0);
      case "abort" -> Runtime.getRuntime().halt(134);
      case "hang" -> Thread.sleep(3_600_000);
      case "null-dereference" -> input.get("absent").asText();
      default -> {}
    }
    return input;
  }

  private static boolean explode() {
    throw new IllegalStateException("boom");
  }
}
