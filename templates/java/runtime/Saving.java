  /** Turns the plain form into JSON values, and checks it as loading would. */
  private static final class Saving extends Walk {
    private final SaveContext context;

    Saving(JsonNode table, SaveContext context) {
      super(table);
      this.context = context;
    }

    @Override
    JsonNode scalar(JsonNode entry, JsonNode value, Path path) {
      JsonNode checked = super.scalar(entry, value, path);
      return entry.has("quoted") ? NODES.textNode(checked.asText()) : checked;
    }

    /** A named collection becomes an object, if every item has a name of its own. */
    @Override
    JsonNode array(JsonNode entry, JsonNode value, Path path) {
      JsonNode items = super.array(entry, value, path);
      if (!entry.has("keyedBy")) {
        return items;
      }
      String key = entry.get("keyedBy").textValue();
      ObjectNode keyed = NODES.objectNode();
      for (JsonNode item : items) {
        open(item, "object", path);
        String name = item.path(key).textValue();
        if ("".equals(name)) {
          ((ObjectNode) item).remove(key);
        } else if (name != null) {
          ObjectNode unnamed = NODES.objectNode().setAll((ObjectNode) item);
          unnamed.remove(key);
          keyed.set(name, shortened(entry, unnamed));
        }
      }
      boolean asArray = context.collectionFormat == CollectionFormat.ARRAY;
      return asArray || keyed.size() < items.size() ? items : keyed;
    }

    private JsonNode shortened(JsonNode entry, JsonNode item) {
      if (!context.useShorthand || !entry.has("shorthand") || item.size() != 1) {
        return item;
      }
      JsonNode only = item.get(entry.get("shorthand").textValue());
      return only != null && entry.get("entries").has(Json.kind(only)) ? only : item;
    }

    /** Tags come first, then fields, then the other keys, and then the hook. */
    @Override
    JsonNode model(JsonNode entry, JsonNode value, Path path) {
      if (entry.has("cases") && value.isArray()) {
        return model(table.get(value.get(0).textValue()), value.get(1), path);
      }
      open(value, "object", path);
      ObjectNode saved = NODES.objectNode();
      entry.path("tags").properties().forEach(tag -> saved.set(tag.getKey(), tag.getValue()));
      for (JsonNode field : entry.get("fields")) {
        String key = field.get("key").textValue();
        boolean isOptional = field.get("when").textValue().equals("optional");
        if (isOptional ? value.hasNonNull(key) : value.has(key)) {
          saved.set(key, walk(of(field), value.get(key), path.to(key)));
        }
      }
      JsonNode rest = entry.get("rest");
      if (rest != null) {
        for (var other : walk(of(rest), value.get(rest.get("key").asText()), path).properties()) {
          if (declares(entry, other.getKey())) {
            throw new ModelException(path.to(other.getKey()), "it is the key of a field");
          }
          saved.set(other.getKey(), other.getValue());
        }
      }
      return context.postSave == null ? saved : context.postSave.apply(saved, path.toString());
    }

    private static boolean declares(JsonNode entry, String key) {
      for (JsonNode field : entry.get("fields")) {
        if (field.get("key").textValue().equals(key)) {
          return true;
        }
      }
      return entry.path("tags").has(key);
    }

    @Override
    JsonNode choice(JsonNode entry, JsonNode value, Path path) {
      expect(value.isArray(), entry, path);
      return walk(caseEntry(entry, value.get(0).textValue()), value.get(1), path);
    }
  }
