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
