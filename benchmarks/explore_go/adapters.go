// Package vectoradapters is a third implementation of tests/testdata/explore, as one would write it in Go.
package vectoradapters

import (
	"encoding/json"
	"fmt"
	"math"
	"net/url"
	"sort"
	"strings"
)

type arguments struct {
	Text, Old, New, Name string
	Number, By           float64
	Numbers              []float64
	Table                map[string]string
	Most                 *float64
}

var functions = map[string]func(arguments) any{
	"length":    func(a arguments) any { return len([]rune(a.Text)) },
	"round":     func(a arguments) any { return math.Round(a.Number) },
	"remainder": func(a arguments) any { return math.Mod(a.Number, a.By) },
	"sort":      func(a arguments) any { sort.Float64s(a.Numbers); return a.Numbers },
	"trim":      func(a arguments) any { return strings.TrimSpace(a.Text) },
	"encode":    func(a arguments) any { return url.PathEscape(a.Text) },
	"replace":   func(a arguments) any { return strings.ReplaceAll(a.Text, a.Old, a.New) },
	"double":    func(a arguments) any { return int64(a.Number) << 1 },
	"keys": func(a arguments) any {
		keys := []string{}
		for key := range a.Table {
			keys = append(keys, key)
		}
		sort.Sort(sort.Reverse(sort.StringSlice(keys)))
		return keys
	},
	"limit": func(a arguments) any {
		if a.Most == nil {
			return a.Name + ":10"
		}
		return fmt.Sprint(a.Name, ":", *a.Most)
	},
}

func Adapters() map[string]VectorAdapter {
	adapters := map[string]VectorAdapter{}
	for name, function := range functions {
		adapters["Utils."+name] = VectorAdapter{Invoke: func(input any, _ VectorContext) (any, error) {
			var given arguments
			text, _ := json.Marshal(input)
			if err := json.Unmarshal(text, &given); err != nil {
				return nil, err
			}
			return function(given), nil
		}}
	}
	return adapters
}
