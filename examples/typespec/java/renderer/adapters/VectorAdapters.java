package renderer.adapters;

import static renderer.adapters.ContractAdapters.merge;
import static renderer.adapters.ContractAdapters.rendererAdapters;
import static renderer.adapters.ContractAdapters.sampleRoundTrips;

import java.util.Map;
import renderer.TemplateRenderer;
import renderer.VectorRunner.VectorAdapter;

public final class VectorAdapters {
  public static Map<String, VectorAdapter> adapters() {
    return merge(rendererAdapters(new TemplateRenderer()), sampleRoundTrips());
  }
}
