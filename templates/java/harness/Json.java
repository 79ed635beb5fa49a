  /** Jackson reads the JSON. Writing refuses what Jackson would change or drop. */
  private static final class Json {
    static final JsonFactory FACTORY =
        new JsonFactoryBuilder()
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .streamReadConstraints(
                StreamReadConstraints.builder()
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    /** JSON would lose a part of a value. No adapter takes this for an error of its own. */
    static final class Loss extends Error {
      private static final long serialVersionUID = 1L;

      Loss(String message) {
        super(message);
      }
    }

    private final JsonGenerator out;
    private final List<Object> above = new ArrayList<>();

    private Json(JsonGenerator out) {
      this.out = out;
    }

    /** Returns a node as it is, and anything else in its JSON form. */
    static JsonNode tree(Object value) throws IOException {
      if (value instanceof JsonNode node) {
        return node;
      }
      try (JsonParser in = FACTORY.createParser(line(NODES.objectNode().putPOJO("", value)))) {
        in.nextToken();
        return read(in).get("");
      }
    }

    /** As ObjectMapper.readTree, whose classes take longer to load than a small suite to run. */
    static JsonNode read(JsonParser in) throws IOException {
      switch (in.currentToken()) {
        case START_OBJECT:
          ObjectNode object = NODES.objectNode();
          for (String key; (key = in.nextFieldName()) != null; ) {
            in.nextToken();
            object.set(key, read(in));
          }
          return object;
        case START_ARRAY:
          ArrayNode array = NODES.arrayNode();
          while (!in.nextToken().isStructEnd()) {
            array.add(read(in));
          }
          return array;
        case VALUE_NUMBER_INT:
          return switch (in.getNumberType()) {
            case INT -> NODES.numberNode(in.getIntValue());
            case LONG -> NODES.numberNode(in.getLongValue());
            default -> NODES.numberNode(in.getBigIntegerValue());
          };
        case VALUE_NUMBER_FLOAT:
          return NODES.numberNode(in.getDoubleValue());
        case VALUE_STRING:
          return NODES.textNode(in.getText());
        case VALUE_NULL:
          return NODES.nullNode();
        default:
          return NODES.booleanNode(in.getBooleanValue());
      }
    }

    /** Returns a message as one line. The keys of the values in it are sorted. */
    static byte[] line(JsonNode message) throws IOException {
      var bytes = new ByteArrayOutputStream(256);
      try (JsonGenerator out = FACTORY.createGenerator(bytes)) {
        new Json(out).members(message.properties());
      }
      bytes.write('\n');
      return bytes.toByteArray();
    }

    private void write(Object value) throws IOException {
      if (value instanceof JsonNode node) {
        switch (node.getNodeType()) {
          case OBJECT -> object(node, node.properties());
          case ARRAY -> array(node);
          case STRING -> out.writeString(node.textValue());
          case NUMBER -> number(node.numberValue());
          case BOOLEAN -> out.writeBoolean(node.booleanValue());
          case BINARY -> out.writeBinary(node.binaryValue());
          case POJO -> write(((POJONode) node).getPojo());
          default -> out.writeNull();
        }
      } else if (value == null) {
        out.writeNull();
      } else if (value instanceof String text) {
        out.writeString(text);
      } else if (value instanceof Boolean truth) {
        out.writeBoolean(truth);
      } else if (value instanceof Number number) {
        number(number);
      } else if (value instanceof Map<?, ?> map) {
        object(map, map.entrySet());
      } else if (value instanceof List<?> list) {
        array(list);
      } else {
        bean(value);
      }
    }

    private void object(Object value, Set<? extends Map.Entry<?, ?>> entries) throws IOException {
      enter(value);
      Map<String, Object> sorted = new TreeMap<>();
      for (Map.Entry<?, ?> entry : entries) {
        Object key = entry.getKey();
        if (!(key instanceof String || key instanceof Number || key instanceof Enum<?>)) {
          throw loss(key == null ? "a null key" : "a key of type " + key.getClass().getName(), "");
        }
        sorted.put(key instanceof Enum<?> name ? name.name() : key.toString(), entry.getValue());
      }
      if (sorted.size() != entries.size()) {
        throw loss("a repeated key", "");
      }
      members(sorted.entrySet());
      above.remove(above.size() - 1);
    }

    private void members(Set<? extends Map.Entry<String, ?>> entries) throws IOException {
      out.writeStartObject();
      for (Map.Entry<String, ?> entry : entries) {
        out.writeFieldName(entry.getKey());
        write(entry.getValue());
      }
      out.writeEndObject();
    }

    private void array(Iterable<?> elements) throws IOException {
      enter(elements);
      out.writeStartArray();
      for (Object element : elements) {
        write(element);
      }
      out.writeEndArray();
      above.remove(above.size() - 1);
    }

    private void enter(Object container) throws IOException {
      for (Object outer : above) {
        if (outer == container) {
          throw loss("a cycle", "");
        }
      }
      above.add(container);
    }

    private void number(Number number) throws IOException {
      if (number instanceof Integer || number instanceof Long || number instanceof Short) {
        out.writeNumber(number.longValue());
      } else if (!Double.isFinite(number.doubleValue())) {
        throw loss(number.toString(), "");
      } else if (number instanceof Double real) {
        out.writeNumber(real);
      } else if (number instanceof Float real) {
        out.writeNumber(real);
      } else if (number instanceof BigInteger integer) {
        out.writeNumber(integer);
      } else if (!(number instanceof BigDecimal decimal)) {
        bean(number);
      } else if (decimal.stripTrailingZeros().scale() <= 0) {
        out.writeNumber(decimal.toBigInteger());
      } else if (decimal.doubleValue() % 1 == 0) {
        throw loss(decimal + ", which a double would round to an integer,", "");
      } else {
        out.writeNumber(decimal);
      }
    }

    private void bean(Object value) throws IOException {
      JsonNode node;
      try {
        node = Beans.MAPPER.valueToTree(value);
      } catch (StackOverflowError error) {
        throw loss("a cycle", "");
      } catch (IllegalArgumentException error) {
        if (!(error.getCause() instanceof JsonMappingException cause)) {
          throw error;
        }
        var below = new StringBuilder();
        for (JsonMappingException.Reference step : cause.getPath()) {
          String name = Objects.toString(step.getFieldName(), Integer.toString(step.getIndex()));
          below.append('/').append(name.replace("~", "~0").replace("/", "~1"));
        }
        throw loss(cause.getOriginalMessage(), below.toString());
      }
      // Raw JSON text comes back as it went in, and is then refused as a cycle.
      enter(value);
      write(node);
      above.remove(above.size() - 1);
    }

    private Loss loss(String what, String below) throws IOException {
      out.writeNull(); // Moves the generator on to the place of the value.
      String pointer = out.getOutputContext().pathAsPointer().tail() + below;
      String place = pointer.isEmpty() ? "the top level" : pointer;
      return new Loss("the result has no JSON form: " + what + " at " + place);
    }

    /** Jackson's usual form of other objects, less the sets, futures and lambdas among them. */
    private static final class Beans extends BeanSerializerModifier {
      private static final long serialVersionUID = 1L;
      private static final JsonSerializer<Object> REFUSAL =
          new JsonSerializer<>() {
            @Override
            public void serialize(Object value, JsonGenerator out, SerializerProvider provider)
                throws IOException {
              throw JsonMappingException.from(out, "a value of type " + value.getClass().getName());
            }
          };
      static final ObjectMapper MAPPER =
          new ObjectMapper()
              .findAndRegisterModules()
              .enable(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
              .registerModule(
                  new SimpleModule()
                      .addSerializer(Set.class, REFUSAL)
                      .addSerializer(Future.class, REFUSAL)
                      .setSerializerModifier(new Beans()));

      @Override
      public JsonSerializer<?> modifySerializer(
          SerializationConfig config, BeanDescription bean, JsonSerializer<?> usual) {
        return bean.getBeanClass().isSynthetic() ? REFUSAL : usual;
      }
    }
  }
