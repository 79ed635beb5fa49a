  /**
   * What loading and saving have in common. They convert between JSON and a plain form, in which a
   * model has no tags, a union or a choice is a name and a value, and a collection is an array.
   */
  private abstract static class Walk {
    final JsonNode table;

    Walk(JsonNode table) {
      this.table = table;
    }

    final JsonNode walk(String name, JsonNode value, Path path) {
      JsonNode entry = table.get(name);
      return switch (entry.get("is").textValue()) {
        case "any" -> any(value, path);
        case "nullable" -> value.isNull() ? value : walk(of(entry), value, path);
        case "record" -> map(entry, value, path);
        case "array" -> array(entry, value, path);
        case "model", "union" -> model(entry, value, path);
        case "choice" -> choice(entry, value, path);
        default -> scalar(entry, value, path);
      };
    }

    abstract JsonNode model(JsonNode entry, JsonNode value, Path path);

    abstract JsonNode choice(JsonNode entry, JsonNode value, Path path);

    JsonNode array(JsonNode entry, JsonNode value, Path path) {
      open(value, "array", path);
      expect(within(entry, value.size()), entry, path);
      ArrayNode items = NODES.arrayNode(value.size());
      value.forEach(each -> items.add(walk(of(entry), each, path.to(items.size()))));
      return items;
    }

    private JsonNode map(JsonNode entry, JsonNode value, Path path) {
      open(value, "object", path);
      expect(within(entry, value.size()), entry, path);
      ObjectNode members = NODES.objectNode();
      for (var each : value.properties()) {
        members.set(each.getKey(), walk(of(entry), each.getValue(), path.to(each.getKey())));
      }
      return members;
    }

    JsonNode scalar(JsonNode entry, JsonNode given, Path path) {
      String kind = Json.kind(given);
      String wanted = entry.get("is").textValue();
      JsonNode value = given;
      if (wanted.equals("float") || wanted.equals("decimal")) {
        expect(kind.equals("integer") || kind.equals("fraction"), entry, path);
        value = NODES.numberNode(given.doubleValue());
      } else {
        expect(kind.equals(wanted), entry, path);
      }
      if (wanted.equals("string")) {
        JsonNode canonical = entry.path("aliases").get(given.textValue());
        value = canonical == null ? given : canonical;
        expect(fits(entry, value.textValue()), entry, path);
      } else if (wanted.equals("integer") && !given.isIntegralNumber()) {
        value = Json.integer((long) given.doubleValue());
      }
      expect(!value.isNumber() || within(entry, value), entry, path);
      expect(!entry.has("values") || Json.indexIn(entry.get("values"), value) >= 0, entry, path);
      return wanted.equals("decimal") ? decimal(entry, given, path) : value;
    }

    private static JsonNode decimal(JsonNode entry, JsonNode number, Path path) {
      try {
        return new DecimalNode(Json.decimal(number));
      } catch (NumberFormatException exponentIsTooLong) {
        throw unexpected(entry, path);
      }
    }

    private boolean fits(JsonNode entry, String text) {
      for (JsonNode name : entry.path("patterns")) {
        if (!matches(table.get(name.textValue()).get("states"), text)) {
          return false;
        }
      }
      return within(entry, text.codePointCount(0, text.length()));
    }

    /** Runs an automaton. A state is whether it accepts, then each step's low, high and next. */
    private static boolean matches(JsonNode states, String text) {
      JsonNode state = states.get(0);
      for (int point : text.codePoints().toArray()) {
        int at = 1;
        while (at < state.size()
            && (point < state.get(at).intValue() || point > state.get(at + 1).intValue())) {
          at += 3;
        }
        if (at == state.size()) {
          return false;
        }
        state = states.get(state.get(at + 2).intValue());
      }
      return state.get(0).intValue() == 1;
    }

    private static JsonNode any(JsonNode value, Path path) {
      String kind = Json.kind(value);
      if (kind.equals("invalid")) {
        throw new ModelException(path, "expected a JSON value");
      }
      if (kind.equals("array")) {
        ArrayNode items = NODES.arrayNode(value.size());
        path.opened();
        value.forEach(each -> items.add(any(each, path.to(items.size()))));
        return items;
      }
      if (kind.equals("object")) {
        ObjectNode members = NODES.objectNode();
        path.opened();
        for (var each : value.properties()) {
          members.set(each.getKey(), any(each.getValue(), path.to(each.getKey())));
        }
        return members;
      }
      if (value.isNumber() && !Json.isExact(value)) {
        return NODES.numberNode(value.doubleValue());
      }
      return kind.equals("null") ? NODES.nullNode() : value;
    }

    static void open(JsonNode value, String kind, Path path) {
      if (!Json.kind(value).equals(kind)) {
        throw new ModelException(path, "expected an " + kind);
      }
      path.opened();
    }

    static void expect(boolean holds, JsonNode entry, Path path) {
      if (!holds) {
        throw unexpected(entry, path);
      }
    }

    private static ModelException unexpected(JsonNode entry, Path path) {
      return new ModelException(path, "expected " + entry.get("expects").textValue());
    }

    static boolean within(JsonNode entry, int size) {
      return within(entry, NODES.numberNode(size));
    }

    private static boolean within(JsonNode entry, JsonNode measure) {
      return !(entry.has("min") && Json.isLess(measure, entry.get("min")))
          && !(entry.has("max") && Json.isLess(entry.get("max"), measure));
    }

    static String of(JsonNode entry) {
      return entry.get("of").textValue();
    }

    /** Returns the name of the entry of a choice's case. */
    static String caseEntry(JsonNode choice, String name) {
      for (JsonNode each : choice.get("cases")) {
        if (each.get("name").textValue().equals(name)) {
          return of(each);
        }
      }
      throw new IllegalStateException("the table has no case " + name);
    }
  }
