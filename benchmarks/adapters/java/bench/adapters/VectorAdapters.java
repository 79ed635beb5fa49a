package bench.adapters;

import bench.VectorRunner.VectorAdapter;
import bench.VectorRunner.VectorContext;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.util.Map;

public final class VectorAdapters {
  private VectorAdapters() {}

  public static Map<String, VectorAdapter> adapters() {
    return Map.of(
        "Echo.echo", new VectorAdapter(VectorAdapters::echo),
        "Loop.run", new VectorAdapter(VectorAdapters::loop));
  }

  private static JsonNode echo(JsonNode input, VectorContext ctx) {
    return input;
  }

  private static Object loop(JsonNode path, VectorContext ctx) throws Exception {
    int passed = 0;
    JsonNode file = new ObjectMapper().readTree(new File(path.asText()));
    for (JsonNode vector : file.at("/operations/echo/vectors")) {
      passed += echo(vector.get("input"), ctx).equals(vector.get("expected")) ? 1 : 0;
    }
    return passed;
  }
}
