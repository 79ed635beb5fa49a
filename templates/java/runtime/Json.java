  /** The keys and indexes that lead to a value. */
  private record Path(Path parent, Object step, int depth) {
    static final Path ROOT = new Path(null, null, 0);

    Path to(Object next) {
      return new Path(this, next, depth + 1);
    }

    /** Returns this path, if an array or an object may be here. */
    Path opened() {
      if (depth >= MOST_DEPTH) {
        throw new ModelException(this, "it is nested more than " + MOST_DEPTH + " deep");
      }
      return this;
    }

    ArrayList<Object> steps() {
      ArrayList<Object> steps = new ArrayList<>();
      for (Path each = this; each.parent != null; each = each.parent) {
        steps.add(0, each.step);
      }
      return steps;
    }

    @Override
    public String toString() {
      if (parent == null) {
        return "";
      }
      return parent + (step instanceof Integer ? "[" + step + "]" : (depth > 1 ? "." : "") + step);
    }
  }

  /** A double that keeps the digits with which it was written. */
  private static final class Literal extends DoubleNode {
    private static final long serialVersionUID = 1L;

    private final String text;

    Literal(String text) {
      super(Double.parseDouble(text));
      this.text = text;
    }

    @Override
    public BigDecimal decimalValue() {
      return new BigDecimal(text);
    }
  }

  /** Reads and inspects JSON values by the rules that all languages share. */
  private static final class Json {
    private static final JsonFactory FACTORY =
        new JsonFactoryBuilder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(
                StreamReadConstraints.builder()
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private Json() {}

    static JsonNode parse(String text, int depth) {
      try (JsonParser parser = FACTORY.createParser(text)) {
        require(parser.nextToken() != null, "it is empty");
        JsonNode value = read(parser, depth);
        require(parser.nextToken() == null, "something follows the value");
        return value;
      } catch (JsonProcessingException error) {
        throw new ModelException(Path.ROOT, "it is not JSON: " + error.getOriginalMessage());
      } catch (IOException error) {
        throw new UncheckedIOException(error);
      }
    }

    /** Reads the value that starts at the parser's token. */
    static JsonNode read(JsonParser parser, int depth) throws IOException {
      return switch (parser.currentToken()) {
        case START_OBJECT -> readObject(parser, deeper(depth));
        case START_ARRAY -> readArray(parser, deeper(depth));
        case VALUE_STRING -> NODES.textNode(readText(parser));
        case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> readNumber(parser);
        case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(parser.getBooleanValue());
        case VALUE_NULL -> NODES.nullNode();
        default -> throw new ModelException(Path.ROOT, "expected a JSON value");
      };
    }

    private static JsonNode readObject(JsonParser parser, int depth) throws IOException {
      ObjectNode members = NODES.objectNode();
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        String key = readText(parser);
        parser.nextToken();
        require(members.replace(key, read(parser, depth)) == null, "a key is repeated");
      }
      return members;
    }

    private static JsonNode readArray(JsonParser parser, int depth) throws IOException {
      ArrayNode items = NODES.arrayNode();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(read(parser, depth));
      }
      return items;
    }

    private static String readText(JsonParser parser) throws IOException {
      String text = parser.getText();
      require(isUnicode(text), "a string has a lone surrogate");
      return text;
    }

    private static JsonNode readNumber(JsonParser parser) throws IOException {
      JsonNode number = number(parser.getText());
      require(Double.isFinite(number.doubleValue()), "a number is not finite");
      return number;
    }

    private static int deeper(int depth) {
      require(depth < MOST_DEPTH, "it is nested more than " + MOST_DEPTH + " deep");
      return depth + 1;
    }

    private static void require(boolean holds, String problem) {
      if (!holds) {
        throw new ModelException(Path.ROOT, "it is not JSON: " + problem);
      }
    }

    /** Reads a literal: a 64-bit integer exactly, and any other as a double. */
    static JsonNode number(String text) {
      if (text.length() > 20 || text.contains(".") || text.contains("e") || text.contains("E")) {
        return new Literal(text);
      }
      BigInteger exact = new BigInteger(text);
      if (exact.bitLength() < 64) {
        return integer(exact.longValue());
      }
      return isExact(exact) ? NODES.numberNode(exact) : new Literal(text);
    }

    /** Returns the node that Jackson would read, since an IntNode equals no LongNode. */
    static JsonNode integer(long value) {
      return value == (int) value ? NODES.numberNode((int) value) : NODES.numberNode(value);
    }

    /** Returns a number's digits. Those of a double are the fewest that give it back. */
    static BigDecimal decimal(JsonNode number) {
      if (number.getClass() == DoubleNode.class) {
        return new BigDecimal(NumberOutput.toString(number.doubleValue(), true));
      }
      return number.decimalValue();
    }

    /** Returns a value's JSON type, in which a number is an integer or a fraction. */
    static String kind(JsonNode value) {
      return switch (value.getNodeType()) {
        case NULL, MISSING -> "null";
        case BOOLEAN -> "boolean";
        case STRING -> isUnicode(value.textValue()) ? "string" : "invalid";
        case NUMBER -> numberKind(value);
        case ARRAY -> "array";
        case OBJECT -> hasUnicodeKeys(value) ? "object" : "invalid";
        default -> "invalid";
      };
    }

    private static String numberKind(JsonNode value) {
      if (isExact(value)) {
        return "integer";
      }
      double real = value.doubleValue();
      if (!Double.isFinite(real)) {
        return "invalid";
      }
      // From 2^53 on, a double may be another integer than the one that was meant.
      return -0x1p53 < real && real < 0x1p53 && real % 1 == 0 ? "integer" : "fraction";
    }

    static boolean isExact(JsonNode value) {
      return value.isBigInteger() ? isExact(value.bigIntegerValue()) : value.isIntegralNumber();
    }

    private static boolean isExact(BigInteger value) {
      return value.bitLength() <= (value.signum() < 0 ? 63 : 64);
    }

    private static boolean hasUnicodeKeys(JsonNode object) {
      for (var member : object.properties()) {
        if (!isUnicode(member.getKey())) {
          return false;
        }
      }
      return true;
    }

    private static boolean isUnicode(String text) {
      for (int at = 0; at < text.length(); at++) {
        if (java.lang.Character.isSurrogate(text.charAt(at))
            && java.lang.Character.isBmpCodePoint(text.codePointAt(at++))) {
          return false;
        }
      }
      return true;
    }

    static boolean isLess(JsonNode a, JsonNode b) {
      if (!a.isIntegralNumber() || !b.isIntegralNumber()) {
        return a.doubleValue() < b.doubleValue();
      }
      if (a.canConvertToLong() && b.canConvertToLong()) {
        return a.longValue() < b.longValue();
      }
      return a.bigIntegerValue().compareTo(b.bigIntegerValue()) < 0;
    }

    /** Returns the place of a scalar in an array, or -1. */
    static int indexIn(JsonNode values, JsonNode value) {
      for (int index = 0; index < values.size(); index++) {
        JsonNode each = values.get(index);
        if (value.isNumber() ? !isLess(each, value) && !isLess(value, each) : each.equals(value)) {
          return index;
        }
      }
      return -1;
    }

    /** Copies a template, in which a string that is exactly {key} is that value. */
    static JsonNode fill(JsonNode template, JsonNode values) {
      if (template.isObject()) {
        ObjectNode members = NODES.objectNode();
        for (var each : template.properties()) {
          members.set(each.getKey(), fill(each.getValue(), values));
        }
        return members;
      }
      if (template.isArray()) {
        ArrayNode items = NODES.arrayNode();
        template.forEach(each -> items.add(fill(each, values)));
        return items;
      }
      String text = template.asText();
      boolean isMark = text.startsWith("{") && text.endsWith("}");
      JsonNode value = isMark ? values.get(text.substring(1, text.length() - 1)) : null;
      return value == null ? template : value;
    }
  }
