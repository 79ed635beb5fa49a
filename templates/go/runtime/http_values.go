// httpOperation says how the saved arguments and result of an operation travel.
type httpOperation struct {
	table                        *ModelTable
	Verb, Query, Accept, Address string
	// Arguments and Result name entries of the table. With no result, that is empty.
	Arguments, Result string
	// Path has text as it is sent, and the indexes of Places. Headers are places of the result.
	Path              []any
	Places, Headers   []httpPlace
	Request, Response *httpPayload
	// Members are the keys of the arguments that make up the body, if it is not one value.
	Members []string
	// Full are the successful statuses with a body, and Bare those without.
	Full, Bare []int
	Errors     []httpFailure
	// Auth has the sets of credentials that will do.
	Auth [][]httpPlace
	// A server gives it what Route takes, unless one of its Rivals would.
	Route  httpSelector
	Rivals []httpSelector
}

// httpPlace puts the value At some keys outside the body. It is sent as First and then its items,
// with Between between them. An object's item is a key, Pair and a value.
type httpPlace struct {
	In, Name, Kind, Scheme                            string
	At                                                []string
	First, Between, Pair, Delimiter                   string
	IsList, IsReserved, IsBase64, MayBeEmpty, Repeats bool
}

// httpPayload is a body, or a part of one, which starts from the member Key.
type httpPayload struct {
	Form, Type, Key, Name string
	At, TypeAt, NameAt    []string
	IsOptional, IsList    bool
	Parts                 []httpPayload
}

// httpFailure names the entry of the body that goes with the statuses from low to high.
type httpFailure struct {
	low, high int
	entry     string
}

func (f *httpFailure) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[]any{&f.low, &f.high, &f.entry})
}

// httpSelector takes the requests that have a path, and the places and names that it Needs.
type httpSelector struct {
	Pattern httpPattern
	Needs   [][2]string
}

type httpPattern struct{ *regexp.Regexp }

func (p *httpPattern) UnmarshalText(text []byte) (err error) {
	p.Regexp, err = regexp.Compile("^" + string(text) + "$")
	return err
}

// newHTTPOperations reads a table of operations when it is first needed.
func newHTTPOperations(table *ModelTable, text string) func() map[string]*httpOperation {
	return sync.OnceValue(func() (operations map[string]*httpOperation) {
		modelCheck(json.Unmarshal([]byte(text), &operations))
		for _, each := range operations {
			each.table = table
		}
		return operations
	})
}

// placeOf returns the place of the argument that a path leads into, or nil for the body.
func (o *httpOperation) placeOf(path []any) *httpPlace {
	isSame := func(key string, step any) bool { return step == key }
	for index, place := range o.Places {
		if len(place.At) <= len(path) && slices.EqualFunc(place.At, path[:len(place.At)], isSame) {
			return &o.Places[index]
		}
	}
	return nil
}

// httpTake removes the value at some keys, and returns it.
func httpTake(saved any, at []string) (value any, found bool) {
	if len(at) == 0 {
		return saved, true
	}
	object, ok := saved.(*jsonObject)
	if !ok || !object.has(at[0]) {
		return nil, false
	}
	if value = object.values[at[0]]; len(at) > 1 {
		return httpTake(value, at[1:])
	}
	delete(object.values, at[0])
	object.keys = slices.DeleteFunc(object.keys, func(key string) bool { return key == at[0] })
	return value, true
}

// httpTakeText is for a content type or a file's name, which may have no keys or no value.
func httpTakeText(saved any, at []string, otherwise string) string {
	if value, _ := httpTake(saved, at); at != nil && value != nil && value != "" {
		return httpSpell(value)
	}
	return otherwise
}

func httpPut(found *jsonObject, at []string, value any) {
	for _, key := range at[:len(at)-1] {
		inner, ok := found.values[key].(*jsonObject)
		if !ok {
			inner = newJSONObject()
			found.set(key, inner)
		}
		found = inner
	}
	found.set(at[len(at)-1], value)
}

func httpSpell(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	return jsonText(value)
}

// httpEscape returns text as some place has it, or the reason why it cannot go there.
type httpEscape func(text string) (string, error)

func httpIsUnprintable(r rune) bool { return r < ' ' || r > '~' }

func httpTrimmed(text string) (string, error) {
	if strings.ContainsFunc(text, httpIsUnprintable) || strings.Trim(text, " ") != text {
		return "", errors.New("it is not trimmed, printable ASCII")
	}
	return text, nil
}

// items spells each item, as its value or as a key and a value. An absent value has none.
func (p *httpPlace) items(value any) (items [][]string, err error) {
	switch typed := value.(type) {
	case nil:
		return nil, nil
	case *jsonObject:
		for _, key := range typed.keys {
			items = append(items, []string{key, httpSpell(typed.values[key])})
		}
	case []any:
		for _, each := range typed {
			items = append(items, []string{httpSpell(each)})
		}
	default:
		return [][]string{{httpSpell(value)}}, nil
	}
	if items == nil && !p.MayBeEmpty {
		return nil, errors.New("it is empty, and would look absent")
	}
	isUnclear := func(text string) bool { return text == "" || strings.Contains(text, p.Delimiter) }
	for _, item := range items {
		if p.Delimiter != "" && slices.ContainsFunc(item, isUnclear) {
			return nil, fmt.Errorf("an element is empty or holds %q", p.Delimiter)
		}
	}
	return items, nil
}

// joined escapes the items where they are, and returns them as they are sent.
func (p *httpPlace) joined(items [][]string, escape httpEscape) (_ string, err error) {
	texts := make([]string, len(items))
	for index, item := range items {
		for side, text := range item {
			if item[side], err = escape(text); err != nil {
				return "", err
			}
		}
		texts[index] = strings.Join(item, p.Pair)
	}
	return p.First + strings.Join(texts, p.Between), nil
}

// parse puts into found the JSON value for the times that a name was sent. Text that is no literal
// stays text, and fails to load.
func (p *httpPlace) parse(texts []string, found *jsonObject) (err error) {
	if len(texts) == 0 && !p.MayBeEmpty {
		return nil
	}
	if len(texts) > 1 && !p.IsList {
		return errors.New("it is given more than once")
	}
	if joined := strings.Join(texts, p.Delimiter); p.IsList && !p.Repeats {
		if texts = nil; joined != "" {
			texts = strings.Split(joined, p.Delimiter)
		}
	}
	values := make([]any, len(texts))
	for index, text := range texts {
		if p.In == "header" {
			text = strings.Trim(text, " \t")
		}
		values[index] = text
		if p.Kind != "string" && (text == "true" || text == "false" || jsonNumberPattern.MatchString(text)) {
			if values[index], err = jsonRead([]byte(text)); err != nil {
				return err
			}
		}
	}
	if p.IsList {
		httpPut(found, p.At, values)
	} else {
		httpPut(found, p.At, values[0])
	}
	return nil
}

// write returns a body that is not multipart. An absent one has no content type.
func (p *httpPayload) write(saved any) (contentType string, data []byte, err error) {
	contentType = httpTakeText(saved, p.TypeAt, p.Type)
	value, found := httpTake(saved, p.At)
	if !found {
		return "", nil, nil
	}
	if _, err := httpTrimmed(contentType); err != nil {
		return "", nil, err
	}
	switch p.Form {
	case "text":
		data = []byte(httpSpell(value))
	case "binary":
		data, err = base64.StdEncoding.DecodeString(httpSpell(value))
	default:
		data = []byte(jsonText(value))
	}
	return contentType, data, err
}

// read returns the JSON value of a body.
func (p *httpPayload) read(data []byte) (any, error) {
	switch p.Form {
	case "text":
		return string(data), nil
	case "binary":
		return base64.StdEncoding.EncodeToString(data), nil
	}
	return jsonRead(data)
}

var httpUsualCharset = regexp.MustCompile(`(?i)\s*;\s*charset=utf-8$`)

func (p *httpPayload) putType(found *jsonObject, contentType string) {
	if contentType != "" && p.TypeAt != nil {
		httpPut(found, p.TypeAt, httpUsualCharset.ReplaceAllString(contentType, ""))
	}
}
