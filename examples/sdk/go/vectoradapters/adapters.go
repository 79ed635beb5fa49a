package vectoradapters

import (
	"errors"
	"iter"

	"example.com/notes/notes"
)

// payload gives the client's typed error to the judge.
type payload struct{ *notes.APIError }

func (p payload) TypraVector() any { return p.APIError }

func observed(note notes.Note, err error) (any, error) {
	var typed *notes.APIError
	if errors.As(err, &typed) {
		return nil, payload{typed}
	}
	return note, err
}

func each(stream iter.Seq2[notes.Note, error]) iter.Seq2[any, error] {
	return func(yield func(any, error) bool) {
		stream(func(note notes.Note, err error) bool { return yield(observed(note, err)) })
	}
}

func adapter(call func(notes.Client, map[string]any) (any, error)) Adapter {
	return Adapter{Invoke: func(input any, ctx Context) (any, error) {
		return call(notes.Client{URL: ctx.ServerURL, Token: "made-up"}, input.(map[string]any))
	}}
}

var VectorAdapters = map[string]Adapter{
	"Notes.get": adapter(func(client notes.Client, input map[string]any) (any, error) {
		return observed(client.Get(int(input["id"].(float64))))
	}),
	"Notes.create": adapter(func(client notes.Client, input map[string]any) (any, error) {
		return observed(client.Create(input["text"].(string)))
	}),
	"Notes.list": adapter(func(client notes.Client, _ map[string]any) (any, error) {
		return each(client.List()), nil
	}),
	"Notes.changes": adapter(func(client notes.Client, _ map[string]any) (any, error) {
		return each(client.Changes()), nil
	}),
}
