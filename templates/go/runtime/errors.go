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
