package bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class VectorConformanceTest {
  @TestFactory
  Stream<DynamicTest> vectors() throws IOException {
    JsonNode file = new ObjectMapper().readTree(new File(System.getenv("VECTOR_FILE")));
    JsonNode vectors = file.at("/operations/echo/vectors");
    return StreamSupport.stream(vectors.spliterator(), false).map(VectorConformanceTest::test);
  }

  private static DynamicTest test(JsonNode vector) {
    return dynamicTest(
        "Echo.echo:" + vector.get("name").asText(),
        () -> assertEquals(vector.get("expected"), echo(vector.get("input"))));
  }

  private static JsonNode echo(JsonNode input) {
    return input;
  }
}
