package vectoradapters

import (
	"encoding/json"
	"os"
	"reflect"
)

func Adapters() map[string]VectorAdapter {
	return map[string]VectorAdapter{"Echo.echo": {Invoke: echo}, "Loop.run": {Invoke: loop}}
}

func echo(input any, _ VectorContext) (any, error) { return input, nil }

func loop(path any, ctx VectorContext) (any, error) {
	var file struct {
		Operations map[string]struct {
			Vectors []struct{ Input, Expected any }
		}
	}
	text, err := os.ReadFile(path.(string))
	if err == nil {
		err = json.Unmarshal(text, &file)
	}
	passed := 0
	for _, vector := range file.Operations["echo"].Vectors {
		if observed, _ := echo(vector.Input, ctx); reflect.DeepEqual(observed, vector.Expected) {
			passed++
		}
	}
	return passed, err
}
