// Decimal holds every digit of a decimal number.
type Decimal = json.Number

// Omissible is a field in which null is not the same as absence. Its zero value is absent.
type Omissible[T any] struct {
	// Value is nil for null.
	Value   T
	Present bool
}

// Present returns a field that is sent, as null if value is nil.
func Present[T any](value T) Omissible[T] {
	return Omissible[T]{value, true}
}

// Effect is what @effect says of an operation.
type Effect struct{ Atomic, NonFatal bool }

// LoadOption changes how a value loads. An error of a hook is returned as it is.
type LoadOption func(*modelLoading)

// WithPreProcess sets a hook that gets the raw value and the path of each model, before anything
// else. It returns that value, or one in its place.
func WithPreProcess(hook func(value any, path string) (any, error)) LoadOption {
	return func(l *modelLoading) { l.preProcess = hook }
}

// WithPostProcess sets a hook that gets a pointer to each model that was made.
func WithPostProcess(hook func(model any) error) LoadOption {
	return func(l *modelLoading) { l.postProcess = hook }
}

// SaveOption changes how a value saves. An error of a hook is returned as it is.
type SaveOption func(*modelSaving)

// WithPreSave sets a hook that gets a pointer to a shallow copy of each model.
func WithPreSave(hook func(model any) error) SaveOption {
	return func(s *modelSaving) { s.preSave = hook }
}

// WithPostSave sets a hook that gets the JSON and the path of each model. It returns that value,
// or one in its place.
func WithPostSave(hook func(value any, path string) (any, error)) SaveOption {
	return func(s *modelSaving) { s.postSave = hook }
}

// WithArrayCollections saves each named collection as an array.
func WithArrayCollections() SaveOption {
	return func(s *modelSaving) { s.asArrays = true }
}

// WithoutShorthand saves each entry of a named collection as an object.
func WithoutShorthand() SaveOption {
	return func(s *modelSaving) { s.longhand = true }
}

// ModelTable says how the types of one contract library load and save. It is for generated code.
type ModelTable struct {
	entries func() modelEntries
	types   map[string]reflect.Type
	names   map[reflect.Type]string
}

// modelVariant is a variant of a union by its entry, or a case of a choice as Choice.Case.
type modelVariant struct {
	name string
	zero any
}

func newModelTable(variants []modelVariant, text string) *ModelTable {
	table := &ModelTable{types: map[string]reflect.Type{}, names: map[reflect.Type]string{}}
	table.entries = sync.OnceValue(func() (entries modelEntries) {
		modelCheck(json.Unmarshal([]byte(text), &entries))
		return entries
	})
	for _, each := range variants {
		table.types[each.name], table.names[reflect.TypeOf(each.zero)] = reflect.TypeOf(each.zero), each.name
	}
	return table
}

// Load sets what target points to from parsed JSON. After an error that is unchanged.
func (t *ModelTable) Load(name string, value, target any, options ...LoadOption) (err error) {
	defer modelRecover(&err)
	loading := modelLoading{table: t.entries(), types: t.types}
	for _, option := range options {
		option(&loading)
	}
	place := reflect.ValueOf(target).Elem()
	place.Set(loading.typed(name, loading.walk(name, jsonOf(value), nil), place.Type()))
	return nil
}

// LoadArguments sets the arguments of an operation, given a pointer to each.
func (t *ModelTable) LoadArguments(name string, value any, targets ...any) (err error) {
	defer modelRecover(&err)
	loading := modelLoading{table: t.entries(), types: t.types}
	plain := loading.walk(name, jsonOf(value), nil).(map[string]any)
	for index, field := range loading.table[name].Fields {
		loading.setField(field, plain, reflect.ValueOf(targets[index]).Elem())
	}
	return nil
}

// Save returns a value as JSON values.
func (t *ModelTable) Save(name string, value any, options ...SaveOption) (any, error) {
	saved, err := t.saveInOrder(name, value, options...)
	return jsonUsual(saved, jsonAsIs), err
}

// Parse reads strict JSON text, as the models do.
func (*ModelTable) Parse(data []byte) (any, error) {
	value, err := jsonRead(data)
	return jsonUsual(value, jsonAsIs), err
}

func (t *ModelTable) fromJSON(name string, data []byte, target any, options ...LoadOption) error {
	value, err := jsonRead(data)
	if err != nil {
		return err
	}
	return t.Load(name, value, target, options...)
}

func (t *ModelTable) toJSON(name string, value any, options ...SaveOption) (data []byte, err error) {
	defer modelRecover(&err)
	saved, err := t.saveInOrder(name, value, options...)
	modelCheck(err)
	return []byte(jsonText(saved)), nil
}

func (t *ModelTable) saveInOrder(name string, value any, options ...SaveOption) (saved any, err error) {
	defer modelRecover(&err)
	saving := modelSaving{table: t.entries(), names: t.names}
	for _, option := range options {
		option(&saving)
	}
	return saving.walk(name, saving.plain(name, reflect.ValueOf(value), nil), nil), nil
}

func (t *ModelTable) saveArguments(name string, arguments []any) (saved *jsonObject, err error) {
	defer modelRecover(&err)
	saving, plain := modelSaving{table: t.entries(), names: t.names}, map[string]any{}
	for index, field := range saving.table[name].Fields {
		saving.getField(field, reflect.ValueOf(&arguments[index]).Elem().Elem(), plain, nil)
	}
	return saving.walk(name, plain, nil).(*jsonObject), nil
}

// toWire keeps the members of a saved model that a provider knows, under its names.
func (t *ModelTable) toWire(name string, model any, provider string) (map[string]any, error) {
	saved, err := t.Save(name, model)
	if err != nil {
		return nil, err
	}
	wire := map[string]any{}
	for key, known := range t.entries()[name].Wire[provider] {
		if value, ok := saved.(map[string]any)[key]; ok {
			wire[known] = value
		}
	}
	return wire, nil
}

// modelMake calls a factory.
func modelMake[T any](t *ModelTable, factory string, arguments ...any) (made T, err error) {
	saved, err := t.saveArguments(factory, arguments)
	if err != nil {
		return made, err
	}
	entry, values := t.entries()[factory], map[string]any{}
	for _, field := range entry.Fields {
		values[field.Key] = saved.values[field.Key]
	}
	err = t.Load(entry.Makes, modelFill(entry.Template.value, values), &made)
	return made, err
}

func (e *modelEntry) allFields() []modelField {
	if e.Rest == nil {
		return e.Fields
	}
	return append(slices.Clip(e.Fields), *e.Rest)
}

func (f modelField) in(model reflect.Value) reflect.Value {
	if f.Member == "" {
		return model.FieldByName(f.Key)
	}
	return model.FieldByName(f.Member)
}

// typed copies the plain form into a new value of a Go type.
func (l *modelLoading) typed(name string, plain any, kind reflect.Type) reflect.Value {
	entry, made := l.table[name], reflect.New(kind).Elem()
	switch {
	case plain == nil:
	case entry.Is == "nullable":
		return l.typed(entry.Of, plain, kind)
	case kind.Kind() == reflect.Pointer:
		return l.typed(name, plain, kind.Elem()).Addr()
	case entry.Is == "array":
		made.Set(reflect.MakeSlice(kind, len(plain.([]any)), len(plain.([]any))))
		for index, item := range plain.([]any) {
			made.Index(index).Set(l.typed(entry.Of, item, kind.Elem()))
		}
	case entry.Is == "record":
		made.Set(reflect.MakeMap(kind))
		for _, key := range plain.(*jsonObject).keys {
			made.SetMapIndex(reflect.ValueOf(key), l.typed(entry.Of, plain.(*jsonObject).values[key], kind.Elem()))
		}
	case entry.Is == "union":
		named := plain.(modelNamed)
		made.Set(l.typed(named.of, named.value, l.types[named.name]))
	case entry.Is == "choice":
		named := plain.(modelNamed)
		wrapper := reflect.New(l.types[name+"."+named.name]).Elem()
		wrapper.Field(0).Set(l.typed(named.of, named.value, wrapper.Field(0).Type()))
		made.Set(wrapper)
	case entry.Is == "model":
		for _, field := range entry.allFields() {
			l.setField(field, plain.(map[string]any), field.in(made))
		}
		if l.postProcess != nil {
			modelCheck(l.postProcess(made.Addr().Interface()))
		}
	default:
		made.Set(reflect.ValueOf(jsonUsual(plain, jsonAsIs)).Convert(kind))
	}
	return made
}

func (l *modelLoading) setField(field modelField, plain map[string]any, place reflect.Value) {
	value, ok := plain[field.Key]
	if field.When == "clearable" {
		place.FieldByName("Present").SetBool(ok)
		place = place.FieldByName("Value")
	}
	place.Set(l.typed(field.Of, value, place.Type()))
}

func modelIsNil(value reflect.Value) bool {
	switch value.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map:
		return value.IsNil()
	}
	return !value.IsValid()
}

// plain copies a Go value into the plain form. Saving checks that next.
func (s *modelSaving) plain(name string, value reflect.Value, path modelPath) any {
	entry := s.table[name]
	switch {
	case !value.IsValid() || entry.Is == "nullable" && modelIsNil(value):
		return nil
	case entry.Is == "nullable":
		return s.plain(entry.Of, value, path)
	case entry.Is == "any":
		return jsonOf(value.Interface())
	case value.Kind() == reflect.Pointer || value.Kind() == reflect.Interface:
		return s.plain(name, value.Elem(), path)
	case entry.Is == "array":
		modelCheckDepth(path)
		items := make([]any, value.Len())
		for index := range items {
			items[index] = s.plain(entry.Of, value.Index(index), path.to(index))
		}
		return items
	case entry.Is == "record":
		modelCheckDepth(path)
		members := make(map[string]any, value.Len())
		for each := value.MapRange(); each.Next(); {
			key := each.Key().String()
			members[key] = s.plain(entry.Of, each.Value(), path.to(key))
		}
		return members
	case entry.Is == "union" || entry.Is == "choice":
		return s.plainVariant(name, value, path)
	case entry.Is == "model":
		return s.plainModel(entry, value, path)
	case value.Kind() == reflect.String: // An enum's own MarshalJSON would lead back here.
		return value.String()
	case value.CanInt():
		return value.Int()
	}
	return jsonOf(value.Interface())
}

func (s *modelSaving) plainVariant(name string, value reflect.Value, path modelPath) any {
	variant, ok := s.names[value.Type()]
	if !ok {
		return s.plainEmbedded(name, value, path)
	}
	if s.table[name].Is == "union" {
		return &modelNamed{variant, variant, s.plain(variant, value, path)}
	}
	for _, each := range s.table[name].choices() {
		if variant == name+"."+each.name {
			return &modelNamed{each.name, each.of, s.plain(each.of, value.Field(0), path)}
		}
	}
	return nil
}

// plainEmbedded saves a struct of the user's as the variant that it embeds.
func (s *modelSaving) plainEmbedded(name string, value reflect.Value, path modelPath) any {
	for index := 0; value.Kind() == reflect.Struct && index < value.NumField(); index++ {
		if field := value.Type().Field(index); field.Anonymous && field.IsExported() {
			if plain := s.plain(name, value.Field(index), path); plain != nil {
				return plain
			}
		}
	}
	return nil
}

func (s *modelSaving) plainModel(entry *modelEntry, model reflect.Value, path modelPath) map[string]any {
	modelCheckDepth(path)
	if s.preSave != nil {
		copied := reflect.New(model.Type())
		copied.Elem().Set(model)
		modelCheck(s.preSave(copied.Interface()))
		model = copied.Elem()
	}
	plain := map[string]any{}
	for _, field := range entry.Fields {
		s.getField(field, field.in(model), plain, path)
	}
	if rest := entry.Rest; rest != nil {
		plain[rest.Key] = s.plain(rest.Of, rest.in(model), path)
	}
	return plain
}

func (s *modelSaving) getField(field modelField, value reflect.Value, plain map[string]any, path modelPath) {
	if field.When == "clearable" {
		if !value.FieldByName("Present").Bool() {
			return
		}
		value = value.FieldByName("Value")
	}
	if field.When != "optional" || !modelIsNil(value) {
		plain[field.Key] = s.plain(field.Of, value, path.to(field.Key))
	}
}
