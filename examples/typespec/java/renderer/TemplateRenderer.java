package renderer;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import renderer.Contracts.RenderRequest;
import renderer.Contracts.RenderResult;
import renderer.Contracts.Renderer;

public final class TemplateRenderer implements Renderer {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");

  private final List<String> kept = new ArrayList<>();

  @Override
  public CompletableFuture<RenderResult> render(
      RenderRequest request, BooleanSupplier cancellation) {
    return CompletableFuture.completedFuture(new RenderResult(fill(request)));
  }

  @Override
  public String preview(RenderRequest request) {
    return fill(request).split("\n", 2)[0];
  }

  @Override
  public CompletableFuture<Void> commit(RenderResult result) {
    if (result.text().isEmpty()) {
      return CompletableFuture.failedFuture(new IllegalArgumentException("empty"));
    }
    kept.add(result.text());
    return CompletableFuture.completedFuture(null);
  }

  private static String fill(RenderRequest request) {
    return PLACEHOLDER
        .matcher(request.prompt())
        .replaceAll(
            m -> Matcher.quoteReplacement(request.values().getOrDefault(m.group(1), m.group())));
  }
}
