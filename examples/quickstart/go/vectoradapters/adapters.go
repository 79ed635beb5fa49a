package vectoradapters

import (
	"context"
	"encoding/json"

	"example.com/quickstart/flags"
)

func Adapters() map[string]VectorAdapter {
	return map[string]VectorAdapter{
		"Flags.bucket":   {Invoke: bucket},
		"Flags.evaluate": {Invoke: evaluate},
		"Flags.enabled":  {Invoke: enabled},
	}
}

func bucket(input any, _ VectorContext) (any, error) {
	in := decode[struct{ Flag, User string }](input)
	return flags.Bucket(in.Flag, in.User)
}

func evaluate(input any, _ VectorContext) (any, error) {
	in := decode[struct {
		Flag flags.Flag
		User string
	}](input)
	return flags.Evaluate(in.Flag, in.User)
}

func enabled(input any, _ VectorContext) (any, error) {
	in := decode[struct {
		Flags []flags.Flag
		User  string
	}](input)
	fetch := func(context.Context) ([]flags.Flag, error) { return in.Flags, nil }
	return flags.Enabled(context.Background(), fetch, in.User)
}

// decode panics on an input that does not fit, which must not pass for an expected error.
func decode[T any](input any) (typed T) {
	text, err := json.Marshal(input)
	if err == nil {
		err = json.Unmarshal(text, &typed)
	}
	if err != nil {
		panic(err)
	}
	return typed
}
