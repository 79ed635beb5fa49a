// ValueError says why a value does not load or save.
type ValueError struct {
	// Path holds the keys and indexes that lead to the value.
	Path    []string
	Message string
}

func (e *ValueError) Error() string {
	if len(e.Path) == 0 {
		return e.Message
	}
	return strings.Join(e.Path, ".") + ": " + e.Message
}

func errorAt(step string, err error) error {
	if inner, ok := err.(*ValueError); ok {
		return &ValueError{append([]string{step}, inner.Path...), inner.Message}
	}
	return &ValueError{[]string{step}, err.Error()}
}

func errorExpecting(what string) error {
	return &ValueError{Message: "expected " + what}
}

// objectCodec loads or saves the members of one object, and keeps the first error.
type objectCodec struct {
	members map[string]any
	err     error
}

func loadingObject(value any) *objectCodec {
	if members, ok := value.(map[string]any); ok {
		return &objectCodec{members: members}
	}
	return &objectCodec{err: errorExpecting("an object")}
}

func (o *objectCodec) check(key string, err error) {
	if err != nil && o.err == nil {
		o.err = errorAt(key, err)
	}
}

func (o *objectCodec) checkTag(key, tag string) {
	if value, ok := o.members[key]; ok && value != tag {
		o.check(key, errorExpecting(strconv.Quote(tag)))
	}
}

func loadMember[T any](o *objectCodec, key string, load func(any) (T, error)) T {
	value, present := o.members[key]
	loaded, err := load(value)
	if err != nil && !present {
		err = errors.New("it is missing")
	}
	o.check(key, err)
	return loaded
}

func loadMemberOr[T any](o *objectCodec, key string, load func(any) (T, error), fallback any) T {
	value, present := o.members[key]
	if !present {
		value = fallback
	}
	loaded, err := load(value)
	o.check(key, err)
	return loaded
}

func saveMember[T any](o *objectCodec, key string, save func(T) (any, error), value T) {
	saved, err := save(value)
	o.members[key] = saved
	o.check(key, err)
}

func loadNamed[T any, P interface {
	*T
	Load(any) error
}](value any) (loaded T, err error) {
	err = P(&loaded).Load(value)
	return loaded, err
}

func saveUnion[T interface{ Save() (any, error) }](value T) (any, error) {
	if any(value) == nil {
		return nil, errorExpecting("a variant, not nil")
	}
	return value.Save()
}

func loadString(value any) (string, error) {
	if text, ok := value.(string); ok && utf8.ValidString(text) {
		return text, nil
	}
	return "", errorExpecting("a string of Unicode text")
}

func loadBoolean(value any) (bool, error) {
	if flag, ok := value.(bool); ok {
		return flag, nil
	}
	return false, errorExpecting("true or false")
}

func loadDouble(value any) (float64, error) {
	switch number := exactNumber(value).(type) {
	case int64:
		return float64(number), nil
	case uint64:
		return float64(number), nil
	case float64:
		if !math.IsNaN(number) && !math.IsInf(number, 0) {
			return number, nil
		}
	}
	return 0, errorExpecting("a finite number")
}

func loadInteger[T int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64](value any) (T, error) {
	switch number := exactNumber(value).(type) {
	case int64:
		if int64(T(number)) == number && (T(number) < 0) == (number < 0) {
			return T(number), nil
		}
	case uint64:
		if uint64(T(number)) == number && T(number) >= 0 {
			return T(number), nil
		}
	case float64:
		// Integers just below the range of int64 round to -2^63, so that double is left out.
		if whole := number == math.Trunc(number); whole && number > -(1<<63) && number < 0 {
			return loadInteger[T](int64(number))
		} else if whole && number >= 0 && number < 1<<64 {
			return loadInteger[T](uint64(number))
		}
	}
	return 0, errorExpecting(fmt.Sprintf("a whole number that fits %T", T(0)))
}

// exactNumber turns a number into an int64, a uint64 or a float64, and returns other values as they are.
func exactNumber(value any) any {
	switch number := value.(type) {
	case int, int8, int16, int32:
		return reflect.ValueOf(number).Int()
	case uint, uint8, uint16, uint32:
		return reflect.ValueOf(number).Uint()
	case json.Number:
		if signed, err := number.Int64(); err == nil {
			return signed
		} else if unsigned, err := strconv.ParseUint(string(number), 10, 64); err == nil {
			return unsigned
		} else if double, err := number.Float64(); err == nil {
			return double
		}
		return math.NaN()
	}
	return value
}

// loadUnknown copies a value. A number becomes a float64, unless it is an integer past 2^53.
func loadUnknown(value any) (any, error) {
	switch typed := exactNumber(value).(type) {
	case nil, bool:
		return typed, nil
	case string:
		return loadString(typed)
	case float64:
		return loadDouble(typed)
	case int64:
		if -1<<53 <= typed && typed <= 1<<53 {
			return float64(typed), nil
		}
		return typed, nil
	case uint64:
		if typed <= math.MaxInt64 {
			return loadUnknown(int64(typed))
		}
		return typed, nil
	case []any:
		return loadList(loadUnknown)(typed)
	case map[string]any:
		return loadRecord(loadUnknown)(typed)
	}
	_, err := json.Marshal(value)
	return value, err
}

func savePlain[T any](value T) (any, error) { return value, nil }
func saveString(value string) (any, error)  { return loadString(value) }
func saveDouble(value float64) (any, error) { return loadDouble(value) }
func saveUnknown(value any) (any, error)    { return loadUnknown(value) }

func loadList[T any](load func(any) (T, error)) func(any) ([]T, error) {
	return func(value any) ([]T, error) {
		if elements, ok := value.([]any); ok {
			return convertList(elements, load)
		}
		return nil, errorExpecting("a list")
	}
}

func saveList[T any](save func(T) (any, error)) func([]T) (any, error) {
	return func(elements []T) (any, error) { return convertList(elements, save) }
}

func convertList[From, To any](elements []From, convert func(From) (To, error)) (_ []To, err error) {
	converted := make([]To, len(elements))
	for index, element := range elements {
		if converted[index], err = convert(element); err != nil {
			return nil, errorAt(strconv.Itoa(index), err)
		}
	}
	return converted, nil
}

func loadRecord[T any](load func(any) (T, error)) func(any) (map[string]T, error) {
	return func(value any) (map[string]T, error) {
		if members, ok := value.(map[string]any); ok {
			return convertRecord(members, load)
		}
		return nil, errorExpecting("an object")
	}
}

func saveRecord[T any](save func(T) (any, error)) func(map[string]T) (any, error) {
	return func(members map[string]T) (any, error) { return convertRecord(members, save) }
}

func convertRecord[From, To any](members map[string]From, convert func(From) (To, error)) (_ map[string]To, err error) {
	converted := make(map[string]To, len(members))
	for key, member := range members {
		if !utf8.ValidString(key) {
			return nil, errorExpecting("keys of Unicode text")
		}
		if converted[key], err = convert(member); err != nil {
			return nil, errorAt(key, err)
		}
	}
	return converted, nil
}

func loadPointer[T any](load func(any) (T, error)) func(any) (*T, error) {
	return func(value any) (*T, error) {
		loaded, err := load(value)
		return &loaded, err
	}
}

func savePointer[T any](save func(T) (any, error)) func(*T) (any, error) {
	return func(value *T) (any, error) {
		if value == nil {
			return nil, errorExpecting("a value, not nil")
		}
		return save(*value)
	}
}

func loadNullable[T any](load func(any) (T, error)) func(any) (T, error) {
	return func(value any) (none T, err error) {
		if value == nil {
			return none, nil
		}
		return load(value)
	}
}

func saveNullable[T any](save func(T) (any, error)) func(T) (any, error) {
	return func(value T) (any, error) {
		if reflect.ValueOf(&value).Elem().IsNil() {
			return nil, nil
		}
		return save(value)
	}
}

// jsonEscapes matches a surrogate pair, half of one, or the start of any other escape.
var jsonEscapes = regexp.MustCompile(`\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u[dD][89a-fA-F]..|\\.`)

// parseJSON keeps numbers exact, and refuses text that encoding/json would quietly replace.
func parseJSON(data []byte) (value any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		return nil, errorExpecting("JSON: " + err.Error())
	}
	if _, err := decoder.Token(); err != io.EOF || !utf8.Valid(data) {
		return nil, errorExpecting("one JSON value, in UTF-8")
	}
	if bytes.Contains(data, []byte(`\ud`)) || bytes.Contains(data, []byte(`\uD`)) {
		for _, escape := range jsonEscapes.FindAll(data, -1) {
			if len(escape) == len(`\ud800`) {
				return nil, errorExpecting("Unicode text, not half of a surrogate pair")
			}
		}
	}
	return value, nil
}

func unmarshalWith(load func(any) error, data []byte) error {
	value, err := parseJSON(data)
	if err != nil {
		return err
	}
	return load(value)
}

func marshalSaved(saved any, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	return json.Marshal(saved)
}
