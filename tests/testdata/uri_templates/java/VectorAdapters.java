package uritemplates.adapters;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.stduritemplate.StdUriTemplate;
import java.util.Map;
import uritemplates.VectorRunner.VectorAdapter;
import uritemplates.VectorRunner.VectorContext;

public final class VectorAdapters {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private VectorAdapters() {}

  public static Map<String, VectorAdapter> adapters() {
    return Map.of("UriTemplate.expand", new VectorAdapter(VectorAdapters::expand));
  }

  public static Map<String, String> waivers() {
    return Map.of(
        "UriTemplate.expand:extended-tests-8-1", "2.0.8 does not encode a non-ASCII literal",
        "UriTemplate.expand:negative-tests-1-30", "2.0.8 accepts the prefix of {var:0}",
        "UriTemplate.expand:negative-tests-1-31", "2.0.8 accepts the prefix of {var:01}",
        "UriTemplate.expand:negative-tests-1-32", "2.0.8 accepts the prefix of {var:10000}",
        "UriTemplate.expand:negative-tests-1-33", "2.0.8 accepts the prefix of {var:}",
        "UriTemplate.expand:negative-tests-1-34", "2.0.8 accepts the name in {x.}",
        "UriTemplate.expand:negative-tests-1-35", "2.0.8 accepts the name in {x..y}",
        "UriTemplate.expand:negative-tests-1-36", "2.0.8 accepts the name in {%2x}");
  }

  private static String expand(JsonNode input, VectorContext ctx) {
    Map<String, Object> variables =
        MAPPER.convertValue(input.get("variables"), new TypeReference<>() {});
    return StdUriTemplate.expand(input.get("template").asText(), variables);
  }
}
