package vectoradapters

import (
	"errors"
	"fmt"
	"time"
)

// boundsError has the short name of one of the runtime's types.
type boundsError struct{}

func (boundsError) Error() string { return "index out of range" }

func act(input any, ctx VectorContext) (any, error) {
	name := input.(string)
	zero := len(name) / 100
	switch name {
	case "null":
		return *(*int)(nil), nil
	case "cast":
		return input.(float64), nil
	case "index":
		return []int{}[zero], nil
	case "key":
		return ctx.Vector["absent"].(string), nil
	case "division":
		return 1 / zero, nil
	case "assertion":
		panic("the list is not sorted")
	case "unimplemented":
		return nil, errors.Join(boundsError{}, fmt.Errorf("act: %w", errors.ErrUnsupported))
	case "own-error":
		return nil, errors.Join(boundsError{}, errors.New("unsupported operation"))
	case "late-thread", "late-task":
		go func() {
			time.Sleep(100 * time.Millisecond)
			panic("left behind")
		}()
	case "lingering":
		go time.Sleep(time.Hour)
	case "slow":
		time.Sleep(400 * time.Millisecond)
	}
	return "ok", nil
}

// recovering returns the runtime's panics as errors, as some libraries do.
func recovering(input any, ctx VectorContext) (result any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("recovered: %w", cause.(error))
		}
	}()
	return act(input, ctx)
}

var made = 0

func Doubles() map[string]any {
	made++
	return map[string]any{"made": made}
}

func Adapters() map[string]VectorAdapter {
	return map[string]VectorAdapter{
		"C.act":      {Invoke: act},
		"C.indirect": {Invoke: recovering},
		"C.doubles":  {Invoke: func(_ any, ctx VectorContext) (any, error) { return ctx.Doubles["made"], nil }},
	}
}
