package kitchen.adapters;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import kitchen.Contracts;
import kitchen.Contracts.*;
import kitchen.VectorRunner.VectorAdapter;
import kitchen.VectorRunner.VectorException;

public final class VectorAdapters {
  public static Map<String, VectorAdapter> adapters() {
    return Generated.merge(Generated.echoAdapters(new Mirror()), Generated.sampleRoundTrips());
  }

  private static final class Mirror implements Echo {
    public Scalars scalars(Scalars value) {
      return value;
    }

    public CompletableFuture<Options> options(Options value) {
      return completedFuture(value);
    }

    public CompletableFuture<Point3> point3(Point3 value) {
      return completedFuture(value);
    }

    public CompletableFuture<Collections> collections(Collections value) {
      return completedFuture(value);
    }

    public CompletableFuture<Keywords> keywords(Keywords value) {
      return completedFuture(value);
    }

    public CompletableFuture<Contracts.Error> error(Contracts.Error value) {
      return completedFuture(value);
    }

    public CompletableFuture<Tree> tree(Tree value) {
      return completedFuture(value);
    }

    public CompletableFuture<List<Shape>> shapes(List<Shape> value) {
      return completedFuture(value);
    }

    public CompletableFuture<Circle> circle(Circle value) {
      return completedFuture(value);
    }

    public CompletableFuture<Setting> setting(Setting value) {
      return completedFuture(value);
    }

    public Colour maybe(Colour value) {
      return value;
    }

    public CompletableFuture<Integer> add(int in, int step, BooleanSupplier cancellation) {
      return completedFuture(cancellation.getAsBoolean() ? null : in + step);
    }

    public CompletableFuture<Void> raise(String code) {
      var payload = JsonNodeFactory.instance.objectNode().put("code", code);
      return CompletableFuture.failedFuture(new VectorException(code, payload));
    }

    public CompletableFuture<Void> nothing() {
      return completedFuture(null);
    }

    public String present() {
      return "here";
    }
  }
}
