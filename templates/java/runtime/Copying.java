  /** Copies the plain form, which has been checked, into generated types. */
  private record Typing(Table table, LoadContext context) {
    Object typed(String name, Type type, JsonNode plain) {
      JsonNode entry = table.entries.get(name);
      String of = entry.path("of").textValue();
      return switch (entry.get("is").textValue()) {
        case "any" -> plain;
        case "nullable" -> plain.isNull() ? null : typed(of, type, plain);
        case "array" -> list(of, item(type), plain);
        case "record" -> map(of, item(type), plain);
        case "model" -> model((Class<?>) type, plain);
        case "union" -> variant((Class<?>) type, plain);
        case "choice" -> choice(entry, (Class<?>) type, plain);
        default -> scalar(entry, (Class<?>) type, plain);
      };
    }

    Object built(Class<?> type, Map<String, Object> given) {
      Shape shape = table.shape(type);
      List<Object> values = new ArrayList<>();
      for (Member each : shape.members()) {
        values.add(given.containsKey(each.name()) ? given.get(each.name()) : unset(each));
      }
      return shape.create(values.toArray());
    }

    private Object unset(Member member) {
      if (member.isRest()) {
        return new LinkedHashMap<String, Object>();
      }
      if (member.is("required")) {
        throw new ModelException(Path.ROOT.to(member.key()), "it is missing");
      }
      if (member.is("default")) {
        JsonNode saved = member.field().get("default");
        Loading loading = new Loading(table.entries, null);
        return field(member, loading.walk(member.entry(), saved, Path.ROOT));
      }
      return field(member, null);
    }

    private List<Object> list(String of, Type item, JsonNode plain) {
      List<Object> items = new ArrayList<>(plain.size());
      plain.forEach(each -> items.add(typed(of, item, each)));
      return items;
    }

    private Map<String, Object> map(String of, Type item, JsonNode plain) {
      Map<String, Object> items = new LinkedHashMap<>();
      for (var each : plain.properties()) {
        items.put(each.getKey(), typed(of, item, each.getValue()));
      }
      return items;
    }

    private Object model(Class<?> type, JsonNode plain) {
      Shape shape = table.shape(type);
      Object[] values = new Object[shape.members().size()];
      for (int index = 0; index < values.length; index++) {
        Member member = shape.members().get(index);
        values[index] = field(member, plain.get(member.key()));
      }
      Object made = shape.create(values);
      return made instanceof Model model ? context.postProcess.apply(model) : made;
    }

    private Object variant(Class<?> union, JsonNode plain) {
      return model(table.cases(union).get(plain.get(0).textValue()), plain.get(1));
    }

    private Object field(Member member, JsonNode plain) {
      if (plain == null) {
        return member.is("clearable") ? Omissible.absent() : null;
      }
      Type type = member.accessor().getGenericReturnType();
      if (member.is("clearable")) {
        return Omissible.of(typed(member.entry(), item(type), plain));
      }
      return typed(member.entry(), type, plain);
    }

    private Object choice(JsonNode entry, Class<?> type, JsonNode plain) {
      String name = plain.get(0).textValue();
      Class<?> wrapper = table.cases(type).get(name + "Case");
      Type held = wrapper.getRecordComponents()[0].getGenericType();
      Object value = typed(Walk.caseEntry(entry, name), held, plain.get(1));
      return reflect(() -> wrapper.getDeclaredConstructors()[0].newInstance(value));
    }

    private static Object scalar(JsonNode entry, Class<?> type, JsonNode plain) {
      if (type.isEnum()) {
        return type.getEnumConstants()[Json.indexIn(entry.path("values"), plain)];
      }
      return switch (type.getSimpleName()) {
        case "String" -> plain.textValue();
        case "boolean", "Boolean" -> plain.booleanValue();
        case "int", "Integer" -> plain.intValue();
        case "long", "Long" -> plain.longValue();
        case "double", "Double" -> plain.doubleValue();
        case "BigInteger" -> plain.bigIntegerValue();
        default -> plain.decimalValue();
      };
    }

    private static Type item(Type container) {
      Type[] arguments = ((ParameterizedType) container).getActualTypeArguments();
      return arguments[arguments.length - 1];
    }
  }

  /** Copies generated types into the plain form, which saving checks next. */
  private record Flattening(Table table, SaveContext context) {
    JsonNode plain(String name, Object value, Path path) {
      if (value == null) {
        return NODES.nullNode();
      }
      JsonNode entry = table.entries.get(name);
      String of = entry.path("of").textValue();
      return switch (entry.get("is").textValue()) {
        case "any" -> (JsonNode) value;
        case "nullable" -> plain(of, value, path);
        case "array" -> list(of, (List<?>) value, path.opened());
        case "record" -> map(of, (Map<?, ?>) value, path.opened());
        case "model", "union" -> model(name, entry, (Model) value, path.opened());
        case "choice" -> choice(entry, value, path);
        default -> scalar(entry, value);
      };
    }

    private JsonNode list(String of, List<?> items, Path path) {
      ArrayNode plain = NODES.arrayNode(items.size());
      items.forEach(each -> plain.add(plain(of, each, path.to(plain.size()))));
      return plain;
    }

    private JsonNode map(String of, Map<?, ?> items, Path path) {
      ObjectNode plain = NODES.objectNode();
      for (var each : items.entrySet()) {
        if (!(each.getKey() instanceof String key)) {
          throw new ModelException(path, "expected an object");
        }
        plain.set(key, plain(of, each.getValue(), path.to(key)));
      }
      return plain;
    }

    private JsonNode model(String name, JsonNode entry, Model given, Path path) {
      Model model = context.preSave.apply(given);
      String variant = model == null ? "null" : Table.entryName(model.getClass());
      if (!canBe(name, variant)) {
        throw new ModelException(path, "expected " + name + ", not " + variant);
      }
      ObjectNode plain = NODES.objectNode();
      for (Member member : table.shape(model.getClass()).members()) {
        Object value = member.of(model);
        if (member.isRest()) {
          plain.set(member.key(), plain(member.entry(), value == null ? Map.of() : value, path));
        } else if (!member.is("clearable")) {
          plain.set(member.key(), plain(member.entry(), value, path.to(member.key())));
        } else if (value instanceof Omissible<?> held && held.isPresent()) {
          plain.set(member.key(), plain(member.entry(), held.value(), path.to(member.key())));
        }
      }
      return entry.has("cases") ? NODES.arrayNode().add(variant).add(plain) : plain;
    }

    private boolean canBe(String name, String variant) {
      if (name.equals(variant)) {
        return true;
      }
      JsonNode entry = table.entries.get(name);
      for (JsonNode each : entry.path("cases")) {
        if (canBe(each.textValue(), variant)) {
          return true;
        }
      }
      return entry.has("otherwise") && canBe(entry.get("otherwise").textValue(), variant);
    }

    private JsonNode choice(JsonNode entry, Object wrapper, Path path) {
      String title = Table.entryName(wrapper.getClass());
      String name = title.substring(0, title.length() - "Case".length());
      RecordComponent held = wrapper.getClass().getRecordComponents()[0];
      Object value = reflect(() -> held.getAccessor().invoke(wrapper));
      return NODES.arrayNode().add(name).add(plain(Walk.caseEntry(entry, name), value, path));
    }

    private static JsonNode scalar(JsonNode entry, Object value) {
      if (value instanceof java.lang.Enum<?> member) {
        return entry.get("values").get(member.ordinal());
      } else if (value instanceof String text) {
        return NODES.textNode(text);
      } else if (value instanceof Boolean truth) {
        return NODES.booleanNode(truth);
      } else if (value instanceof Double real) {
        return NODES.numberNode(real);
      } else if (value instanceof BigDecimal decimal) {
        return new DecimalNode(decimal);
      } else if (value instanceof BigInteger integer) {
        return NODES.numberNode(integer);
      }
      return Json.integer(((java.lang.Number) value).longValue());
    }
  }
