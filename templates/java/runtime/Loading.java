  /** Turns JSON values into the plain form. */
  private static final class Loading extends Walk {
    private static final Pattern NUMBER =
        Pattern.compile("-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][-+]?[0-9]+)?");

    private final BiFunction<JsonNode, String, JsonNode> hook;
    private int dropped;

    Loading(JsonNode table, BiFunction<JsonNode, String, JsonNode> hook) {
      super(table);
      this.hook = hook;
    }

    @Override
    JsonNode scalar(JsonNode entry, JsonNode value, Path path) {
      if (!entry.has("quoted")) {
        return super.scalar(entry, value, path);
      }
      expect(value.isTextual() && NUMBER.matcher(value.textValue()).matches(), entry, path);
      return super.scalar(entry, Json.number(value.textValue()), path);
    }

    /** A named collection may be an object. */
    @Override
    JsonNode array(JsonNode entry, JsonNode value, Path path) {
      if (!entry.has("keyedBy") || !Json.kind(value).equals("object")) {
        return super.array(entry, value, path);
      }
      path.opened();
      expect(within(entry, value.size()), entry, path);
      ArrayNode items = NODES.arrayNode(value.size());
      for (var member : value.properties()) {
        Path below = path.to(member.getKey());
        JsonNode each = expanded(entry.get("entries"), member.getValue());
        open(each, "object", below);
        ObjectNode named = NODES.objectNode().put(entry.get("keyedBy").asText(), member.getKey());
        items.add(walk(of(entry), named.setAll((ObjectNode) each), below));
      }
      return items;
    }

    /** The hook comes first, then coercion, then dispatch on tags. */
    @Override
    JsonNode model(JsonNode declared, JsonNode given, Path path) {
      JsonNode raw = hook == null ? given : hook.apply(given, path.toString());
      JsonNode value = expanded(declared.path("coerce"), raw == null ? NODES.nullNode() : raw);
      open(value, "object", path);
      JsonNode entry = declared;
      JsonNode variant = null;
      while (entry.has("cases")) {
        String key = entry.get("key").textValue();
        variant = variant(entry, value.get(key));
        expect(variant != null, entry, path.to(key));
        entry = table.get(variant.textValue());
      }
      JsonNode fields = fields(entry, (ObjectNode) value, path);
      return variant == null ? fields : NODES.arrayNode().add(variant).add(fields);
    }

    private static JsonNode variant(JsonNode union, JsonNode tag) {
      if (tag == null) {
        return union.get("untagged");
      }
      if (!tag.isTextual()) {
        return null;
      }
      JsonNode claimed = union.get("cases").get(tag.textValue());
      return claimed == null ? union.get("otherwise") : claimed;
    }

    private static JsonNode expanded(JsonNode templates, JsonNode value) {
      JsonNode template = templates.isEmpty() ? null : templates.get(Json.kind(value));
      return template == null ? value : Json.fill(template, NODES.objectNode().set("value", value));
    }

    private JsonNode fields(JsonNode entry, ObjectNode value, Path path) {
      ObjectNode plain = NODES.objectNode();
      ObjectNode others = NODES.objectNode().setAll(value);
      for (var tag : entry.path("tags").properties()) {
        JsonNode given = others.remove(tag.getKey());
        if (given != null && !given.equals(tag.getValue())) {
          throw new ModelException(path.to(tag.getKey()), "expected " + tag.getValue());
        }
      }
      for (JsonNode field : entry.get("fields")) {
        String key = field.get("key").textValue();
        String when = field.get("when").textValue();
        JsonNode given = others.has(key) ? others.remove(key) : field.get("default");
        if (given == null && when.equals("required")) {
          throw new ModelException(path.to(key), "it is missing");
        }
        if (given != null && !(given.isNull() && when.equals("optional"))) {
          plain.set(key, walk(of(field), given, path.to(key)));
        }
      }
      JsonNode rest = entry.get("rest");
      if (rest == null) {
        dropped += others.size();
      } else {
        plain.set(rest.get("key").textValue(), walk(of(rest), others, path));
      }
      return plain;
    }

    /** Of the cases that load, the first that ignores the fewest keys is taken. */
    @Override
    JsonNode choice(JsonNode entry, JsonNode value, Path path) {
      JsonNode best = null;
      int fewest = 0;
      for (JsonNode each : entry.get("cases")) {
        Loading trial = new Loading(table, hook);
        JsonNode loaded;
        try {
          loaded = trial.walk(of(each), value, path);
        } catch (ModelException doesNotFit) {
          continue;
        }
        if (best == null || trial.dropped < fewest) {
          best = NODES.arrayNode().add(each.get("name")).add(loaded);
          fewest = trial.dropped;
        }
        if (fewest == 0) {
          break;
        }
      }
      expect(best != null, entry, path);
      dropped += fewest;
      return best;
    }
  }
