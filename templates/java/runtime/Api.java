  /** A generated type. Saving one throws {@link ModelException} if it would not load. */
  @JsonDeserialize(using = Deserializer.class)
  public interface Savable {
    /** Returns the JSON form. */
    JsonNode save(SaveContext context);

    /** Returns the JSON form. */
    @JsonValue
    default JsonNode save() {
      return save(new SaveContext());
    }

    /** Returns JSON text. */
    default String toJson(SaveContext context) {
      return save(context).toString();
    }

    /** Returns JSON text. */
    default String toJson() {
      return toJson(new SaveContext());
    }
  }

  /** A generated type whose JSON form is an object. */
  public interface Model extends Savable {
    @Override
    ObjectNode save(SaveContext context);

    @JsonValue
    @Override
    default ObjectNode save() {
      return save(new SaveContext());
    }
  }

  /** A value that does not load or save. */
  public static final class ModelException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final ArrayList<Object> path;

    private ModelException(Path path, String problem) {
      super(path.depth() == 0 ? problem : path + ": " + problem);
      this.path = path.steps();
    }

    /** Returns the keys and indexes that lead to the value. */
    public List<Object> path() {
      return Collections.unmodifiableList(path);
    }
  }

  /** What a field holds that may be left out, be null, or have a value. */
  public record Omissible<T>(boolean isPresent, T value) {
    /** Returns what is left out on saving. */
    public static <T> Omissible<T> absent() {
      return new Omissible<>(false, null);
    }

    /** Returns what is saved, even if the value is null. */
    public static <T> Omissible<T> of(T value) {
      return new Omissible<>(true, value);
    }
  }

  /** Hooks for loading. Each returns what it is given, or something in its place. */
  public static final class LoadContext {
    private BiFunction<JsonNode, String, JsonNode> preProcess;
    private UnaryOperator<Model> postProcess = UnaryOperator.identity();

    /** Starts with no hooks. */
    public LoadContext() {}

    /** Sets what gets the raw value and the path of each model, before anything else. */
    public LoadContext preProcess(BiFunction<JsonNode, String, JsonNode> hook) {
      preProcess = hook;
      return this;
    }

    /** Sets what gets each model that was made. */
    public LoadContext postProcess(UnaryOperator<Model> hook) {
      postProcess = hook;
      return this;
    }
  }

  /** How a named collection is saved. */
  public enum CollectionFormat {
    /** As an object, if every item has a name of its own. */
    OBJECT,
    /** As an array. */
    ARRAY
  }

  /** Hooks for saving, and the form of named collections. */
  public static final class SaveContext {
    private UnaryOperator<Model> preSave = UnaryOperator.identity();
    private BiFunction<ObjectNode, String, ObjectNode> postSave;
    private CollectionFormat collectionFormat = CollectionFormat.OBJECT;
    private boolean useShorthand = true;

    /** Starts with no hooks, and the shortest form of named collections. */
    public SaveContext() {}

    /** Sets what gets each model, and returns the one to save. */
    public SaveContext preSave(UnaryOperator<Model> hook) {
      preSave = hook;
      return this;
    }

    /** Sets what gets the JSON and the path of each model, and returns the JSON to keep. */
    public SaveContext postSave(BiFunction<ObjectNode, String, ObjectNode> hook) {
      postSave = hook;
      return this;
    }

    /** Sets the form of named collections. */
    public SaveContext collectionFormat(CollectionFormat format) {
      collectionFormat = format;
      return this;
    }

    /** Sets whether an entry that has only its shorthand field is saved as that value. */
    public SaveContext useShorthand(boolean use) {
      useShorthand = use;
      return this;
    }
  }

  /** Makes a model field by field. {@code B} is the builder's own class. */
  public abstract static class Builder<M extends Model, B> {
    private final Table table;
    private final Class<M> type;
    private final Map<String, Object> given = new HashMap<>();

    /** Starts with the fields of a model, or with none if that is null. */
    protected Builder(Table table, Class<M> type, M start) {
      this.table = table;
      this.type = type;
      if (start != null) {
        table.shape(type).members().forEach(each -> given.put(each.name(), each.of(start)));
      }
    }

    /** Sets the field that has this accessor. */
    @SuppressWarnings("unchecked")
    protected final B set(String member, Object value) {
      given.put(member, value);
      return (B) this;
    }

    /** Returns the model, with defaults. Throws {@link ModelException} if a field is missing. */
    public final M build() {
      return type.cast(new Typing(table, new LoadContext()).built(type, given));
    }
  }

  /** A model that has more fields than Java allows in a record. */
  public abstract static class WideModel {
    private final Map<String, Object> members;

    /** Takes each field's value, by the name of its accessor. */
    protected WideModel(Map<String, Object> members) {
      this.members = members;
    }

    /** Returns the field that has this accessor. */
    @SuppressWarnings("unchecked")
    protected final <T> T member(String name) {
      return (T) members.get(name);
    }

    @Override
    public final boolean equals(Object other) {
      return other instanceof WideModel model
          && model.getClass() == getClass()
          && model.members.equals(members);
    }

    @Override
    public final int hashCode() {
      return members.hashCode();
    }

    @Override
    public final String toString() {
      return getClass().getSimpleName() + members;
    }
  }

  /** Has an ObjectMapper call a type's {@code load}, whatever its own settings are. */
  public static final class Deserializer extends JsonDeserializer<Object>
      implements ContextualDeserializer {
    private final Method load;

    /** Jackson calls this, and then names the type. */
    public Deserializer() {
      this(null);
    }

    private Deserializer(Method load) {
      this.load = load;
    }

    @Override
    public JsonDeserializer<?> createContextual(DeserializationContext context, BeanProperty unused)
        throws JsonMappingException {
      Class<?> type = context.getContextualType().getRawClass();
      try {
        return new Deserializer(type.getMethod("load", JsonNode.class));
      } catch (NoSuchMethodException error) {
        throw JsonMappingException.from(context, type.getName() + " has no load method", error);
      }
    }

    @Override
    public Object deserialize(JsonParser parser, DeserializationContext context)
        throws IOException {
      try {
        JsonNode json = Json.read(parser, 0);
        return reflect(() -> load.invoke(null, json));
      } catch (ModelException error) {
        throw JsonMappingException.from(parser, error.getMessage(), error);
      }
    }
  }
