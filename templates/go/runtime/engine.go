// ValueError says why a value does not load or save.
type ValueError struct {
	// Path leads to the value. Each step is a string for a key, or an int for an index.
	Path    []any
	Message string
}

func (e *ValueError) Error() string {
	if len(e.Path) == 0 {
		return e.Message
	}
	return modelPath(e.Path).String() + ": " + e.Message
}

type modelPath []any

func (p modelPath) to(step any) modelPath {
	return append(slices.Clip(p), step)
}

// String returns the path as in tools[0].name.
func (p modelPath) String() string {
	var text strings.Builder
	for _, step := range p {
		if index, ok := step.(int); ok {
			fmt.Fprintf(&text, "[%d]", index)
		} else {
			fmt.Fprintf(&text, ".%s", step)
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}

// modelFailure carries an error out of a walk by a panic, as encoding/json does. None leaves this
// file.
type modelFailure struct{ err error }

var modelTooDeep = fmt.Sprintf("it is nested more than %d deep", jsonMostDepth)

func modelFail(path modelPath, message string) {
	modelCheck(&ValueError{path, message})
}

func modelCheck(err error) {
	if err != nil {
		panic(modelFailure{err})
	}
}

func modelRecover(err *error) {
	switch cause := recover().(type) {
	case nil:
	case modelFailure:
		*err = cause.err
	default:
		panic(cause)
	}
}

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

// modelLoading turns JSON values into the plain form, and that into Go values.
type modelLoading struct {
	table       modelEntries
	types       map[string]reflect.Type
	preProcess  func(value any, path string) (any, error)
	postProcess func(model any) error
	// dropped counts the keys that were ignored.
	dropped int
}

func (l *modelLoading) walk(name string, value any, path modelPath) any {
	entry := l.table[name]
	switch entry.Is {
	case "any":
		return modelAny("", value, path)
	case "nullable":
		if value == nil {
			return nil
		}
		return l.walk(entry.Of, value, path)
	case "record":
		return entry.members(value, path, l.walk)
	case "array":
		return l.array(entry, value, path)
	case "model", "union":
		return l.model(name, value, path)
	case "choice":
		return l.choice(entry, value, path)
	}
	if entry.Quoted {
		value = entry.unquoted(value, path)
	}
	if value = l.table.scalar(entry, value, path); entry.Is == "decimal" {
		return jsonText(value)
	}
	return value
}

// array also loads a named collection from an object.
func (l *modelLoading) array(entry *modelEntry, value any, path modelPath) []any {
	if entry.KeyedBy == "" || jsonKind(value) != "object" {
		return entry.items(value, path, l.walk)
	}
	given := modelOpenObject(value, path)
	entry.expect(entry.within(int64(len(given.keys))), path)
	items := make([]any, len(given.keys))
	for index, name := range given.keys {
		item, named := modelOpenObject(modelCoerced(entry.Entries, given.values[name]), path.to(name)), newJSONObject()
		named.set(entry.KeyedBy, name)
		for _, key := range item.keys {
			named.set(key, item.values[key])
		}
		items[index] = l.walk(entry.Of, named, path.to(name))
	}
	return items
}

// model runs the hook first, then coercion, then dispatch on tags.
func (l *modelLoading) model(name string, value any, path modelPath) any {
	entry := l.table[name]
	if l.preProcess != nil && !entry.Internal {
		value = modelHooked(l.preProcess, value, path, jsonRounded)
	}
	given := modelOpenObject(modelCoerced(entry.Coerce, value), path)
	if entry.Is != "union" {
		return l.fields(entry, given, path)
	}
	for ; entry.Is == "union"; entry = l.table[name] {
		name = ""
		if tag, ok := given.values[entry.Key].(string); ok {
			if name, ok = entry.Cases.value.(*jsonObject).values[tag].(string); !ok {
				name = entry.Otherwise
			}
		} else if !given.has(entry.Key) {
			name = entry.Untagged
		}
		entry.expect(name != "", path.to(entry.Key))
	}
	return modelNamed{name, name, l.fields(entry, given, path)}
}

func (l *modelLoading) fields(entry *modelEntry, given *jsonObject, path modelPath) map[string]any {
	tags, plain, others := entry.tags(), map[string]any{}, len(given.keys)
	for _, key := range tags.keys {
		if tag, ok := given.values[key]; ok && tag != tags.values[key] {
			modelFail(path.to(key), "expected "+jsonText(tags.values[key]))
		} else if ok {
			others--
		}
	}
	for _, field := range entry.Fields {
		value, ok := given.values[field.Key]
		switch {
		case ok:
			others--
		case field.When == "default":
			value = field.Default.value
		case field.When == "required":
			modelFail(path.to(field.Key), "it is missing")
		default:
			continue
		}
		if value != nil || field.When != "optional" {
			plain[field.Key] = l.walk(field.Of, value, path.to(field.Key))
		}
	}
	if entry.Rest == nil {
		l.dropped += others
	} else {
		plain[entry.Rest.Key] = l.walk(entry.Rest.Of, given.without(entry.declared()...), path)
	}
	return plain
}

// choice takes, of the cases that load, the first that ignores the fewest keys.
func (l *modelLoading) choice(entry *modelEntry, value any, path modelPath) (best modelNamed) {
	fewest := -1
	for _, each := range entry.choices() {
		trial := modelLoading{table: l.table, preProcess: l.preProcess}
		var err error
		if each.value, err = trial.attempt(each.of, value, path); err != nil && !errors.As(err, new(*ValueError)) {
			modelCheck(err)
		} else if err == nil && (fewest < 0 || trial.dropped < fewest) {
			best, fewest = each, trial.dropped
		}
		if fewest == 0 {
			break
		}
	}
	entry.expect(fewest >= 0, path)
	l.dropped += fewest
	return best
}

func (l *modelLoading) attempt(name string, value any, path modelPath) (plain any, err error) {
	defer modelRecover(&err)
	return l.walk(name, value, path), nil
}

// modelSaving turns Go values into the plain form, and that into JSON values. It checks them as
// loading would.
type modelSaving struct {
	table              modelEntries
	names              map[reflect.Type]string
	preSave            func(model any) error
	postSave           func(value any, path string) (any, error)
	asArrays, longhand bool
}

func (s *modelSaving) walk(name string, value any, path modelPath) any {
	entry := s.table[name]
	switch entry.Is {
	case "any":
		return modelAny("", value, path)
	case "nullable":
		if value == nil {
			return nil
		}
		return s.walk(entry.Of, value, path)
	case "record":
		return entry.members(value, path, s.walk)
	case "array":
		return s.array(entry, value, path)
	case "model":
		return s.model(entry, value, path)
	case "union", "choice":
		named, ok := value.(*modelNamed)
		if !ok {
			modelFail(path, "expected a variant of "+name)
		}
		return s.walk(named.of, named.value, path)
	case "decimal":
		value = entry.unquoted(value, path)
	}
	if value = s.table.scalar(entry, value, path); entry.Quoted {
		return jsonText(value)
	}
	return value
}

// array makes an object of a named collection, if every item has a name of its own.
func (s *modelSaving) array(entry *modelEntry, value any, path modelPath) any {
	items := entry.items(value, path, s.walk)
	if entry.KeyedBy == "" {
		return items
	}
	keyed := newJSONObject()
	for index, each := range items {
		item := modelOpenObject(each, path)
		if name, ok := item.values[entry.KeyedBy].(string); ok && name == "" {
			items[index] = item.without(entry.KeyedBy)
		} else if ok {
			keyed.set(name, item.without(entry.KeyedBy))
		}
	}
	if s.asArrays || len(keyed.keys) < len(items) {
		return items
	}
	for name, each := range keyed.values {
		item := each.(*jsonObject)
		only, isShorthand := item.values[entry.Shorthand]
		if _, fits := entry.Entries[jsonKind(only)]; fits && isShorthand && len(item.keys) == 1 && !s.longhand {
			keyed.values[name] = only
		}
	}
	return keyed
}

// model saves tags first, then fields, then the other keys, and then runs the hook.
func (s *modelSaving) model(entry *modelEntry, value any, path modelPath) any {
	modelOpen(value, "object", path)
	plain, saved := value.(map[string]any), entry.tags().without()
	for _, field := range entry.Fields {
		member, ok := plain[field.Key]
		if (member != nil || field.When != "optional") && (ok || field.When != "clearable") {
			saved.set(field.Key, s.walk(field.Of, member, path.to(field.Key)))
		}
	}
	if entry.Rest != nil {
		others, declared := s.walk(entry.Rest.Of, plain[entry.Rest.Key], path).(*jsonObject), entry.declared()
		for _, key := range others.keys {
			if slices.Contains(declared, key) {
				modelFail(path.to(key), "it is the key of a field")
			}
			saved.set(key, others.values[key])
		}
	}
	if s.postSave != nil && !entry.Internal {
		return modelHooked(s.postSave, saved, path, jsonAsIs)
	}
	return saved
}
