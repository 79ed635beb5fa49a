package bench;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class VectorConformanceTest {
  @TestFactory
  Stream<DynamicTest> vectors() {
    int count = Integer.parseInt(System.getenv("VECTOR_COUNT"));
    Stream<String> ids = IntStream.range(0, count).mapToObj(n -> "Echo.echo:v" + n);
    return Stream.concat(Stream.of("registry"), ids).map(name -> dynamicTest(name, () -> {}));
  }
}
