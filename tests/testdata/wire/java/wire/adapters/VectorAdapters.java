package wire.adapters;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.Flow;
import java.util.concurrent.SubmissionPublisher;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import wire.VectorRunner.VectorAdapter;
import wire.VectorRunner.VectorContext;

public final class VectorAdapters {
  public static Map<String, VectorAdapter> adapters() {
    return Map.of(
        "send", new VectorAdapter(VectorAdapters::send),
        "count", new VectorAdapter((i, ctx) -> ctx.state.merge("n", 1, (a, b) -> (int) a + 1)),
        "items", new VectorAdapter((input, ctx) -> items(input)),
        "itemsLater", new VectorAdapter((input, ctx) -> published(input)));
  }

  private static void get(String url, int delay) {
    try {
      Thread.sleep(delay);
      URI.create(url).toURL().openStream().close();
    } catch (Exception swallowed) {
      return;
    }
  }

  private static Object send(JsonNode input, VectorContext ctx) {
    input.get("now").forEach(path -> get(ctx.serverUrl + path.asText(), 0));
    for (JsonNode path : input.get("later")) {
      new Thread(() -> get(ctx.serverUrl + path.asText(), 200)).start();
    }
    return "sent";
  }

  private static Stream<Object> items(JsonNode input) {
    int last = input.get("last").asInt();
    return IntStream.rangeClosed(1, input.get("fails").asBoolean() ? last + 1 : last)
        .mapToObj(
            n -> {
              if (n > last) {
                throw new IllegalStateException("cut short");
              }
              return Map.of("n", n);
            });
  }

  private static Flow.Publisher<Object> published(JsonNode input) {
    return subscriber -> {
      var publisher = new SubmissionPublisher<Object>(Runnable::run, 16);
      publisher.subscribe(subscriber);
      try {
        items(input).forEach(publisher::submit);
        publisher.close();
      } catch (IllegalStateException error) {
        publisher.closeExceptionally(error);
      }
    };
  }
}
