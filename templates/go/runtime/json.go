// A JSON value in here is nil, a bool, a string, a []any, an object or a number. An object is a
// map[string]any or a *jsonObject. A number is an exact int64 or uint64, a float64, or the
// json.Number of a double.

const jsonMostDepth = 128

// jsonObject is an object that keeps the order of its keys.
type jsonObject struct {
	keys   []string
	values map[string]any
}

func newJSONObject() *jsonObject {
	return &jsonObject{values: map[string]any{}}
}

func (o *jsonObject) has(key string) bool {
	_, found := o.values[key]
	return found
}

func (o *jsonObject) set(key string, value any) {
	if !o.has(key) {
		o.keys = append(o.keys, key)
	}
	o.values[key] = value
}

func (o *jsonObject) without(keys ...string) *jsonObject {
	rest := newJSONObject()
	for _, key := range o.keys {
		if !slices.Contains(keys, key) {
			rest.set(key, o.values[key])
		}
	}
	return rest
}

// jsonMembers returns the members of an object. Those of a map are in sorted order.
func jsonMembers(object any) *jsonObject {
	members, isMap := object.(map[string]any)
	if !isMap {
		return object.(*jsonObject)
	}
	sorted := &jsonObject{make([]string, 0, len(members)), make(map[string]any, len(members))}
	for key, value := range members {
		sorted.set(key, jsonOf(value))
	}
	slices.Sort(sorted.keys)
	return sorted
}

// jsonOf turns the outermost level of any Go value into a JSON value, if it has such a form.
func jsonOf(value any) any {
	switch typed := value.(type) {
	case nil, bool, string, int64, float64, []any, map[string]any, *jsonObject, *modelNamed:
		return value
	case json.Number:
		if number, ok := jsonNumberOf(string(typed)); ok {
			return number
		}
		return math.NaN()
	case json.Marshaler, encoding.TextMarshaler, []byte, float32:
		return jsonMarshaled(value)
	}
	switch given := reflect.ValueOf(value); {
	case given.CanInt():
		return given.Int()
	case given.CanUint() && given.Uint() <= math.MaxInt64:
		return int64(given.Uint())
	case given.CanUint():
		return given.Uint()
	case given.Kind() == reflect.String:
		return given.String()
	case given.Kind() == reflect.Slice:
		items := make([]any, given.Len())
		for index := range items {
			items[index] = given.Index(index).Interface()
		}
		return items
	case given.Kind() == reflect.Map && given.Type().Key().Kind() == reflect.String:
		members := make(map[string]any, given.Len())
		for each := given.MapRange(); each.Next(); {
			members[each.Key().String()] = each.Value().Interface()
		}
		return members
	}
	return jsonMarshaled(value)
}

func jsonMarshaled(value any) any {
	if data, err := json.Marshal(value); err == nil {
		if parsed, err := jsonRead(data); err == nil {
			return parsed
		}
	}
	return value
}

// jsonUsual returns a value as encoding/json has them. Objects become maps, and leaf converts the
// rest.
func jsonUsual(value any, leaf func(any) any) any {
	switch typed := value.(type) {
	case *jsonObject:
		members := make(map[string]any, len(typed.keys))
		for key, member := range typed.values {
			members[key] = jsonUsual(member, leaf)
		}
		return members
	case []any:
		items := make([]any, len(typed))
		for index, item := range typed {
			items[index] = jsonUsual(item, leaf)
		}
		return items
	}
	return leaf(value)
}

func jsonAsIs(value any) any { return value }

// jsonRounded makes a float64 of a number, unless it is an integer past 2^53.
func jsonRounded(value any) any {
	switch number := value.(type) {
	case json.Number:
		return jsonDouble(number)
	case int64:
		if -1<<53 <= number && number <= 1<<53 {
			return float64(number)
		}
	}
	return value
}

// jsonRestored gives what a hook returned the order of keys and the digits of the original.
func jsonRestored(hooked, original any) any {
	hooked = jsonOf(hooked)
	switch before := original.(type) {
	case *jsonObject:
		if members, ok := hooked.(map[string]any); ok {
			after, restored := jsonMembers(members), newJSONObject()
			for _, key := range append(slices.Clip(before.keys), after.keys...) {
				if after.has(key) && !restored.has(key) {
					restored.set(key, jsonRestored(after.values[key], before.values[key]))
				}
			}
			return restored
		}
	case []any:
		if items, ok := hooked.([]any); ok && len(items) == len(before) {
			restored := make([]any, len(items))
			for index, item := range items {
				restored[index] = jsonRestored(item, before[index])
			}
			return restored
		}
	case json.Number:
		if double, ok := hooked.(float64); ok && double == jsonDouble(before) {
			return before
		}
	}
	return hooked
}

var jsonNumberPattern = regexp.MustCompile(`^-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?$`)

// jsonNumberOf reads a literal: a 64-bit integer exactly, and any other as a finite double.
func jsonNumberOf(text string) (number any, ok bool) {
	if !jsonNumberPattern.MatchString(text) {
		return nil, false
	}
	if signed, err := strconv.ParseInt(text, 10, 64); err == nil {
		return signed, true
	}
	if unsigned, err := strconv.ParseUint(text, 10, 64); err == nil {
		return unsigned, true
	}
	_, err := strconv.ParseFloat(text, 64)
	return json.Number(text), err == nil
}

func jsonDouble(number any) float64 {
	switch typed := number.(type) {
	case int64:
		return float64(typed)
	case uint64:
		return float64(typed)
	case json.Number:
		double, _ := typed.Float64() // jsonNumberOf has checked it.
		return double
	}
	return number.(float64)
}

// jsonCompare compares two numbers, exactly if both are integers.
func jsonCompare(a, b any) int {
	signedA, isSignedA := a.(int64)
	signedB, isSignedB := b.(int64)
	largeA, isLargeA := a.(uint64)
	largeB, isLargeB := b.(uint64)
	switch {
	case isSignedA && isSignedB:
		return cmp.Compare(signedA, signedB)
	case (isSignedA || isLargeA) && (isSignedB || isLargeB):
		return cmp.Compare(largeA, largeB) // A uint64 in here is past every int64.
	}
	return cmp.Compare(jsonDouble(a), jsonDouble(b))
}

// jsonKind returns a value's JSON type, in which a number is an integer or a fraction.
func jsonKind(value any) string {
	switch typed := value.(type) {
	case nil:
		return "null"
	case bool:
		return "boolean"
	case string:
		if utf8.ValidString(typed) {
			return "string"
		}
	case int64, uint64:
		return "integer"
	case float64, json.Number:
		// Past 2^53, a double may be another integer than the one that was meant.
		size := math.Abs(jsonDouble(value))
		if _, isText := value.(json.Number); size == math.Trunc(size) && size < 1<<53 || size == 1<<53 && !isText {
			return "integer"
		} else if size <= math.MaxFloat64 {
			return "fraction"
		}
	case []any:
		return "array"
	case *jsonObject:
		return "object"
	case map[string]any:
		for key := range typed {
			if !utf8.ValidString(key) {
				return "invalid"
			}
		}
		return "object"
	}
	return "invalid"
}

// jsonEscapes matches a surrogate pair, half of one, or the start of any other escape.
var jsonEscapes = regexp.MustCompile(`\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u[dD][89a-fA-F]..|\\.`)

// jsonRead parses strict JSON. It refuses what encoding/json would quietly replace or drop.
func jsonRead(data []byte) (value any, err error) {
	defer modelRecover(&err)
	if !json.Valid(data) {
		jsonRefuse(json.Unmarshal(data, new(json.RawMessage)).Error())
	}
	if !utf8.Valid(data) {
		jsonRefuse("it is not UTF-8")
	}
	reader := jsonReader{text: string(data)}
	return reader.value(0), nil
}

func jsonRefuse(cause string) {
	modelFail(nil, "it is not JSON: "+cause)
}

// jsonReader reads text whose syntax is valid.
type jsonReader struct {
	text string
	at   int
}

// next skips to the next value or closing bracket, and returns its first byte.
func (r *jsonReader) next() byte {
	for strings.IndexByte(" \t\r\n,:", r.text[r.at]) >= 0 {
		r.at++
	}
	return r.text[r.at]
}

func (r *jsonReader) value(depth int) any {
	switch r.next() {
	case '"':
		return r.string()
	case '[':
		items := []any{}
		r.each(depth, ']', func() { items = append(items, r.value(depth+1)) })
		return items
	case '{':
		object := newJSONObject()
		r.each(depth, '}', func() {
			key := r.string()
			if object.has(key) {
				jsonRefuse("a key is repeated")
			}
			object.set(key, r.value(depth+1))
		})
		return object
	}
	word := r.text[r.at:]
	if end := strings.IndexAny(word, " \t\r\n,]}"); end >= 0 {
		word = word[:end]
	}
	r.at += len(word)
	switch word {
	case "null":
		return nil
	case "true", "false":
		return word == "true"
	}
	number, ok := jsonNumberOf(word)
	if !ok {
		jsonRefuse("a number is not finite")
	}
	return number
}

func (r *jsonReader) each(depth int, end byte, read func()) {
	if depth >= jsonMostDepth {
		jsonRefuse(modelTooDeep)
	}
	for r.at++; r.next() != end; {
		read()
	}
	r.at++
}

func (r *jsonReader) string() (text string) {
	start := r.at
	for r.at++; r.text[r.at] != '"'; r.at++ {
		if r.text[r.at] == '\\' {
			r.at++
		}
	}
	r.at++
	literal := r.text[start:r.at]
	if !strings.Contains(literal, `\`) {
		return literal[1 : len(literal)-1]
	}
	for _, escape := range jsonEscapes.FindAllString(literal, -1) {
		if len(escape) == len(`\ud800`) {
			jsonRefuse("a string has a lone surrogate")
		}
	}
	_ = json.Unmarshal([]byte(literal), &text) // Its syntax is valid.
	return text
}

// jsonWrite appends a saved value as compact JSON.
func jsonWrite(text *bytes.Buffer, value any) {
	switch typed := value.(type) {
	case *jsonObject:
		text.WriteByte('{')
		for index, key := range typed.keys {
			if index > 0 {
				text.WriteByte(',')
			}
			jsonWrite(text, key)
			text.WriteByte(':')
			jsonWrite(text, typed.values[key])
		}
		text.WriteByte('}')
	case []any:
		text.WriteByte('[')
		for index, item := range typed {
			if index > 0 {
				text.WriteByte(',')
			}
			jsonWrite(text, item)
		}
		text.WriteByte(']')
	default:
		encoder := json.NewEncoder(text)
		encoder.SetEscapeHTML(false)
		modelCheck(encoder.Encode(value))
		text.Truncate(text.Len() - len("\n"))
	}
}

func jsonText(value any) string {
	var text bytes.Buffer
	jsonWrite(&text, value)
	return text.String()
}
