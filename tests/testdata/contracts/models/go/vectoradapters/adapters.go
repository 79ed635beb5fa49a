package vectoradapters

import (
	"encoding/json"
	"errors"
	"math"

	"example.com/sdk/models"
)

type store struct{}

func (store) Load(value models.All) (models.All, error)       { return value, nil }
func (store) Save(value models.Value) (models.Value, error)   { return value, nil }
func (store) List(value []models.Link) ([]models.Link, error) { return value, nil }

func again(text string, options ...models.SaveOption) ([]byte, error) {
	var all models.All
	if err := all.FromJSON([]byte(text)); err != nil {
		return nil, err
	}
	return all.ToJSON(options...)
}

func text(input any, _ VectorContext) (any, error) {
	given := input.(map[string]any)
	var options []models.SaveOption
	if given["array"] == true {
		options = append(options, models.WithArrayCollections())
	}
	if given["long"] == true {
		options = append(options, models.WithoutShorthand())
	}
	data, err := again(given["text"].(string), options...)
	if refusal := (*models.ValueError)(nil); errors.As(err, &refusal) {
		return map[string]any{"refused": append([]any{}, refusal.Path...)}, nil
	}
	return json.RawMessage(data), err
}

func exact(input any, _ VectorContext) (any, error) {
	data, err := again(input.(string))
	if err != nil {
		return err.Error(), nil
	}
	return string(data), nil
}

func hooks(input any, _ VectorContext) (any, error) {
	var before, after []string
	var loaded, saving int
	var all models.All
	expand := models.WithPreProcess(func(value any, path string) (any, error) {
		if before = append(before, path); value == "$" {
			return "expanded", nil
		}
		return value, nil
	})
	count := models.WithPostProcess(func(any) error { loaded++; return nil })
	if err := all.FromJSON([]byte(input.(string)), expand, count); err != nil {
		return nil, err
	}
	stamp := models.WithPostSave(func(value any, path string) (any, error) {
		if after = append(after, path); path == "" {
			value.(map[string]any)["stamped"] = true
		}
		return value, nil
	})
	value, err := all.Save(stamp, models.WithPreSave(func(any) error { saving++; return nil }))
	return map[string]any{"value": value, "before": before, "loaded": loaded, "saving": saving, "after": after}, err
}

func to[T any](value T) *T { return &value }

func wire(input any, _ VectorContext) (any, error) {
	return models.Options{MaxTokens: to[int32](1), Seed: to[int32](2), Other: to("x")}.ToWire(input.(string))
}

func built(any, VectorContext) (any, error) {
	saved := func(value any, err error) any {
		if err != nil {
			return err.Error()
		}
		return value
	}
	user, userErr := models.NewMessageUser("{author}")
	author, authorErr := models.NewMessageCreateAuthor("me")
	return []any{
		saved(user.Save()),
		saved(author.Save()),
		saved(models.All{Clear: models.Present[*string](nil)}.Save()),
		saved(models.All{Small: to[int32](10)}.Save()),
		saved(models.All{F64: to(math.NaN())}.Save()),
		saved(models.Labels{ID: "i", AdditionalProperties: map[string]int32{"id": 1}}.Save()),
	}, errors.Join(userErr, authorErr)
}

var VectorAdapters = MergeAdapters(StoreAdapters(store{}), SampleRoundTrips(), map[string]VectorAdapter{
	"Loader.text":  {Invoke: text},
	"Loader.exact": {Invoke: exact},
	"Loader.hooks": {Invoke: hooks},
	"Loader.wire":  {Invoke: wire},
	"Loader.built": {Invoke: built},
})
