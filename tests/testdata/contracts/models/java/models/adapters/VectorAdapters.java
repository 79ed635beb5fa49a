package models.adapters;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import models.*;
import models.VectorRunner.VectorAdapter;
import models.VectorRuntime.*;

public final class VectorAdapters {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  public static Map<String, VectorAdapter> adapters() {
    return Generated.merge(
        Generated.storeAdapters(new Mirror()),
        Generated.sampleRoundTrips(),
        Map.of(
            "Loader.text", new VectorAdapter((input, ctx) -> text(input)),
            "Loader.exact", new VectorAdapter((input, ctx) -> exact(input.asText())),
            "Loader.hooks", new VectorAdapter((input, ctx) -> hooks(input.asText())),
            "Loader.wire",
                new VectorAdapter((input, ctx) -> new Options(1, 2, "x").toWire(input.asText())),
            "Loader.built", new VectorAdapter((input, ctx) -> built())));
  }

  private static Object text(JsonNode input) throws IOException {
    var format = input.get("array").asBoolean() ? CollectionFormat.ARRAY : CollectionFormat.OBJECT;
    var context =
        new SaveContext().collectionFormat(format).useShorthand(!input.get("long").asBoolean());
    try {
      return MAPPER.readTree(All.fromJson(input.get("text").asText()).toJson(context));
    } catch (ModelException error) {
      return Map.of("refused", error.path());
    }
  }

  private static String exact(String text) {
    try {
      return All.fromJson(text).toJson();
    } catch (ModelException error) {
      return error.getMessage();
    }
  }

  private static Object hooks(String text) {
    List<String> before = new ArrayList<>();
    List<String> after = new ArrayList<>();
    List<Model> loaded = new ArrayList<>();
    List<Model> saving = new ArrayList<>();
    var load =
        new LoadContext()
            .preProcess(
                (raw, path) -> {
                  before.add(path);
                  return raw.asText().equals("$") ? new TextNode("expanded") : raw;
                })
            .postProcess(model -> noted(loaded, model));
    var save =
        new SaveContext()
            .preSave(model -> noted(saving, model))
            .postSave((json, path) -> noted(after, path).isEmpty() ? json.put("stamped", true) : json);
    JsonNode value = All.fromJson(text, load).save(save);
    return Map.of(
        "value", value,
        "before", before,
        "loaded", loaded.size(),
        "saving", saving.size(),
        "after", after);
  }

  private static <T> T noted(List<T> seen, T value) {
    seen.add(value);
    return value;
  }

  private static Object built() {
    return Stream.<Model>of(
            Message.user("{author}"),
            Message.createAuthor("me"),
            All.builder().clear(Omissible.of(null)).build(),
            All.builder().small(10).build(),
            All.builder().f64(Double.NaN).build(),
            new Labels("i", Map.of("id", 1)))
        .map(VectorAdapters::saved)
        .toList();
  }

  private static Object saved(Model model) {
    try {
      return model.save();
    } catch (ModelException error) {
      return error.getMessage();
    }
  }

  private static final class Mirror implements Store {
    public All load(All value) {
      return value;
    }

    public CompletableFuture<Value> save(Value value) {
      return completedFuture(value);
    }

    public CompletableFuture<List<Link>> list(List<Link> value) {
      return completedFuture(value);
    }
  }
}
