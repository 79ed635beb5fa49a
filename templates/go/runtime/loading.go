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
