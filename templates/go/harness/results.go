// vectorAppend appends a value's usual JSON form. It panics if that would lose a part of it.
func vectorAppend(text []byte, value any) []byte {
	buffer := bytes.NewBuffer(text)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	text = bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))
	// encoding/json never says where it failed. It also replaces invalid UTF-8, and empties a
	// struct with no exported field, without a word.
	if err != nil || bytes.ContainsRune(text, utf8.RuneError) ||
		bytes.Contains(text, []byte(`\ufffd`)) || bytes.Contains(text, []byte("{}")) {
		vectorLosses{}.find(reflect.ValueOf(value), "")
	}
	if err != nil {
		panic(vectorRefusal("the result has no JSON form: " + err.Error()))
	}
	return text
}

// vectorAppendKept is vectorAppend, but with keepIntegers it writes a whole float64 as 1.0.
func vectorAppendKept(text []byte, value any, keepIntegers bool) []byte {
	usual := vectorAppend(text, value) // This refuses a cycle, which vectorPointed would follow.
	if !keepIntegers {
		return usual
	}
	return vectorAppend(text, vectorPointed(value))
}

// vectorPointed copies the kinds of value that an input has, with a point in each whole float64.
func vectorPointed(value any) any {
	switch typed := value.(type) {
	case float64:
		if text, _ := json.Marshal(typed); !bytes.ContainsAny(text, ".e") {
			return json.Number(string(text) + ".0")
		}
	case []any:
		elements := typed[:0:0]
		for _, element := range typed {
			elements = append(elements, vectorPointed(element))
		}
		return elements
	case map[string]any:
		if typed != nil {
			members := make(map[string]any, len(typed))
			for key, member := range typed {
				members[key] = vectorPointed(member)
			}
			return members
		}
	}
	return value
}

// vectorLosses searches a value for what JSON would lose. It holds the containers above it.
type vectorLosses map[vectorContainer]bool

type vectorContainer struct {
	kind    reflect.Type
	address uintptr
	length  int
}

func (above vectorLosses) find(value reflect.Value, pointer string) {
	if !value.IsValid() || above.findInMarshaler(value, pointer) {
		return
	}
	kind := value.Kind()
	if kind == reflect.Pointer || kind == reflect.Map || kind == reflect.Slice {
		self := vectorContainer{kind: value.Type(), address: value.Pointer()}
		if kind == reflect.Slice {
			self.length = value.Len()
		}
		above.refuseIf(above[self], "a cycle", pointer)
		above[self] = true
		defer delete(above, self)
	}
	switch kind {
	case reflect.Float32, reflect.Float64:
		double := value.Float()
		above.refuseIf(math.IsNaN(double) || math.IsInf(double, 0), double, pointer)
	case reflect.String:
		above.refuseIf(!utf8.ValidString(value.String()), "invalid UTF-8", pointer)
	case reflect.Pointer, reflect.Interface:
		above.find(value.Elem(), pointer)
	case reflect.Slice, reflect.Array:
		for index := 0; index < value.Len(); index++ {
			above.find(value.Index(index), pointer+"/"+strconv.Itoa(index))
		}
	case reflect.Map:
		above.findInMap(value, pointer)
	case reflect.Struct:
		above.findInStruct(value, pointer, false)
	case reflect.Chan, reflect.Func, reflect.Complex64, reflect.Complex128, reflect.UnsafePointer:
		above.refuseIf(true, "a value of type "+value.Type().String(), pointer)
	}
}

// findInMarshaler reports whether the value chooses its own JSON form.
func (above vectorLosses) findInMarshaler(value reflect.Value, pointer string) bool {
	if value.CanAddr() {
		value = value.Addr()
	}
	if !value.CanInterface() || value.Kind() == reflect.Interface {
		return false
	}
	if value.Kind() == reflect.Pointer && value.IsNil() {
		return true
	}
	var text []byte
	var err error
	switch typed := value.Interface().(type) {
	case json.RawMessage, *json.RawMessage:
		text, err = json.Marshal(typed)
	case json.Marshaler:
		text, err = json.Marshal(typed)
		// Inside the method, json.Marshal writes this escape for invalid UTF-8, and for nothing else.
		replaced := bytes.Contains(bytes.ReplaceAll(text, []byte(`\\`), nil), []byte(`\ufffd`))
		above.refuseIf(replaced, "invalid UTF-8", pointer)
	case encoding.TextMarshaler:
		text, err = typed.MarshalText()
	default:
		return false
	}
	above.refuseIf(err != nil, err, pointer)
	above.refuseIf(!utf8.Valid(text), "invalid UTF-8", pointer)
	return true
}

func (above vectorLosses) findInMap(value reflect.Value, pointer string) {
	key := value.Type().Key()
	_, err := json.Marshal(reflect.MakeMap(reflect.MapOf(key, reflect.TypeOf(0))).Interface())
	above.refuseIf(err != nil && value.Len() > 0, "a key of type "+key.String(), pointer)
	for members := value.MapRange(); members.Next(); {
		above.find(members.Key(), pointer)
		above.find(members.Value(), pointer+vectorStep(fmt.Sprint(members.Key())))
	}
}

func (above vectorLosses) findInStruct(value reflect.Value, pointer string, embedded bool) {
	opaque := value.NumField() > 0 && !embedded
	for index := 0; index < value.NumField(); index++ {
		field, member := value.Type().Field(index), value.Field(index)
		tag := field.Tag.Get("json")
		name, options, _ := strings.Cut(tag, ",")
		isStruct := field.Type.Kind() == reflect.Struct ||
			field.Type.Kind() == reflect.Pointer && field.Type.Elem().Kind() == reflect.Struct
		if !field.IsExported() && !(field.Anonymous && isStruct) {
			continue
		}
		opaque = false
		switch {
		case tag == "-" || strings.Contains(options, "omitzero") && member.IsZero():
		case name != "":
			above.find(member, pointer+vectorStep(name))
		case !field.Anonymous || !isStruct:
			above.find(member, pointer+vectorStep(field.Name))
		case reflect.Indirect(member).IsValid() && reflect.Indirect(member).Type() != value.Type():
			above.findInStruct(reflect.Indirect(member), pointer, true)
		}
	}
	above.refuseIf(opaque, "a "+value.Type().String()+", which has no exported field,", pointer)
}

func (vectorLosses) refuseIf(lost bool, what any, pointer string) {
	if lost {
		if pointer == "" {
			pointer = "the top level"
		}
		panic(vectorRefusal(fmt.Sprintf("the result has no JSON form: %v at %s", what, pointer)))
	}
}

// vectorStep returns one step of a JSON Pointer.
func vectorStep(key string) string {
	return "/" + strings.ReplaceAll(strings.ReplaceAll(key, "~", "~0"), "/", "~1")
}
