// modelJSON is a JSON value in a table.
type modelJSON struct{ value any }

func (j *modelJSON) UnmarshalJSON(data []byte) (err error) {
	j.value, err = jsonRead(data)
	return err
}

type modelField struct {
	Key, Of, When, Member string
	Default               modelJSON
}

// modelEntry says how one type loads and saves. Is says which of the other fields it has.
type modelEntry struct {
	Is, Of, Expects, KeyedBy, Shorthand string
	Key, Otherwise, Untagged, Makes     string
	Quoted, Internal                    bool
	Min, Max, Tags, Cases, Template     modelJSON
	Values                              []modelJSON
	Entries, Coerce                     map[string]modelJSON
	Aliases                             map[string]string
	Patterns                            []string
	States                              [][]rune
	Fields                              []modelField
	Rest                                *modelField
	Wire                                map[string]map[string]string
}

// modelNamed is the plain form of a union or a choice. That of a model is a map[string]any.
type modelNamed struct {
	name, of string
	value    any
}

func (e *modelEntry) expect(holds bool, path modelPath) {
	if !holds {
		modelFail(path, "expected "+e.Expects)
	}
}

func (e *modelEntry) within(measure any) bool {
	return (e.Min.value == nil || jsonCompare(e.Min.value, measure) <= 0) &&
		(e.Max.value == nil || jsonCompare(measure, e.Max.value) <= 0)
}

func (e *modelEntry) tags() *jsonObject {
	if tags, ok := e.Tags.value.(*jsonObject); ok {
		return tags
	}
	return &jsonObject{}
}

// declared returns the keys of a model's tags and fields.
func (e *modelEntry) declared() []string {
	keys := slices.Clone(e.tags().keys)
	for _, field := range e.Fields {
		keys = append(keys, field.Key)
	}
	return keys
}

// choices returns the cases of an untagged union, with no values.
func (e *modelEntry) choices() (cases []modelNamed) {
	for _, each := range e.Cases.value.([]any) {
		members := each.(*jsonObject).values
		cases = append(cases, modelNamed{name: members["name"].(string), of: members["of"].(string)})
	}
	return cases
}

// matches runs an automaton. A state is whether it accepts, then (low, high, next)s.
func (e *modelEntry) matches(text string) bool {
	state := e.States[0]
	for _, point := range text {
		moves := state[1:]
		for len(moves) > 0 && (point < moves[0] || point > moves[1]) {
			moves = moves[3:]
		}
		if len(moves) == 0 {
			return false
		}
		state = e.States[moves[2]]
	}
	return state[0] == 1
}

// unquoted returns the number that a string spells.
func (e *modelEntry) unquoted(value any, path modelPath) any {
	text, _ := value.(string)
	number, ok := jsonNumberOf(text)
	e.expect(ok, path)
	return number
}

// items converts each item of an array.
func (e *modelEntry) items(value any, path modelPath, walk modelWalk) []any {
	modelOpen(value, "array", path)
	items := slices.Clone(value.([]any))
	e.expect(e.within(int64(len(items))), path)
	for index, item := range items {
		items[index] = walk(e.Of, jsonOf(item), path.to(index))
	}
	return items
}

// members converts each member of a record.
func (e *modelEntry) members(value any, path modelPath, walk modelWalk) *jsonObject {
	given, record := modelOpenObject(value, path), newJSONObject()
	e.expect(e.within(int64(len(given.keys))), path)
	for _, key := range given.keys {
		record.set(key, walk(e.Of, given.values[key], path.to(key)))
	}
	return record
}

// modelWalk converts a value of the type that has the entry of this name.
type modelWalk func(name string, value any, path modelPath) any

func modelOpen(value any, kind string, path modelPath) {
	if jsonKind(value) != kind {
		modelFail(path, "expected an "+kind)
	}
	modelCheckDepth(path)
}

func modelCheckDepth(path modelPath) {
	if len(path) >= jsonMostDepth {
		modelFail(path, modelTooDeep)
	}
}

func modelOpenObject(value any, path modelPath) *jsonObject {
	modelOpen(value, "object", path)
	return jsonMembers(value)
}

func modelAny(_ string, value any, path modelPath) any {
	var unbounded modelEntry
	switch jsonKind(value) {
	case "invalid":
		modelFail(path, "expected a JSON value")
	case "array":
		return unbounded.items(value, path, modelAny)
	case "object":
		return unbounded.members(value, path, modelAny)
	}
	return jsonRounded(value)
}

// modelFill copies a template, in which a string that is exactly {key} is that value.
func modelFill(template any, values map[string]any) any {
	switch typed := template.(type) {
	case *jsonObject:
		filled := newJSONObject()
		for _, key := range typed.keys {
			filled.set(key, modelFill(typed.values[key], values))
		}
		return filled
	case []any:
		filled := make([]any, len(typed))
		for index, item := range typed {
			filled[index] = modelFill(item, values)
		}
		return filled
	case string:
		for key, value := range values {
			if typed == "{"+key+"}" {
				return value
			}
		}
	}
	return template
}

// modelCoerced fills in the template for the JSON type of a value, if there is one.
func modelCoerced(templates map[string]modelJSON, value any) any {
	if template, ok := templates[jsonKind(value)]; ok {
		return modelFill(template.value, map[string]any{"value": value})
	}
	return value
}

type modelEntries map[string]*modelEntry

// scalar checks a string, a boolean or a number.
func (t modelEntries) scalar(entry *modelEntry, value any, path modelPath) any {
	kind := jsonKind(value)
	fits := entry.Is == kind
	switch {
	case entry.Is == "float" || entry.Is == "decimal":
		fits = (kind == "integer" || kind == "fraction") && entry.within(jsonDouble(value))
		if fits && entry.Is == "float" {
			value = jsonDouble(value)
		}
	case fits && kind == "string":
		if canonical, ok := entry.Aliases[value.(string)]; ok {
			value = canonical
		}
		fits = entry.within(int64(utf8.RuneCountInString(value.(string))))
		for _, name := range entry.Patterns {
			fits = fits && t[name].matches(value.(string))
		}
	case fits && kind == "integer":
		if double, ok := jsonRounded(value).(float64); ok {
			value = int64(double)
		}
		fits = entry.within(value)
	}
	isSame := func(each modelJSON) bool {
		return each.value == value || kind != "string" && kind != "boolean" && jsonCompare(each.value, value) == 0
	}
	entry.expect(fits && (entry.Values == nil || slices.ContainsFunc(entry.Values, isSame)), path)
	return value
}

// modelHooked shows the JSON of a model to a hook, with its numbers as leaf has them.
func modelHooked(hook func(any, string) (any, error), value any, path modelPath, leaf func(any) any) any {
	hooked, err := hook(jsonUsual(value, leaf), path.String())
	modelCheck(err)
	return jsonRestored(hooked, value)
}
