// Package service implements the contracts of api.tsp. It knows nothing of how it is served.
package service

import (
	"context"
	"fmt"
	"slices"

	"example.com/api/contracts"
)

// Renders implements contracts.RenderAPI.
type Renders struct{}

func (Renders) Create(requestID, session string, request contracts.RenderRequest) (contracts.RenderResult, error) {
	if request.Prompt == "" {
		return contracts.RenderResult{}, contracts.NewHTTPError(400, contracts.RenderError{Message: "empty prompt"})
	}
	return contracts.RenderResult{Text: fmt.Sprintf("%s/%s: %s", requestID, session, request.Prompt)}, nil
}

// Notes implements contracts.Notes.
type Notes struct{}

func (Notes) Search(
	ctx context.Context, folder, text string, limit int32, after *int64, exact *bool, score *float64,
	order *contracts.Order, tags []string, ids []int32, trace *string, languages []string, theme *string,
) (contracts.Search, error) {
	return contracts.Search{
		Folder: folder, Text: text, Limit: limit, After: after, Exact: exact, Score: score,
		Order: order, Tags: tags, IDs: ids, Trace: trace, Languages: languages, Theme: theme,
	}, ctx.Err()
}

func (Notes) Save(folder string, id int64, title string, pinned bool) (contracts.Note, error) {
	return contracts.Note{ID: id, Title: title, Pinned: pinned}, nil
}

func (Notes) Find(folder string, id int64) (*contracts.Note, error) {
	if id == 0 {
		return nil, nil
	}
	return &contracts.Note{ID: id, Title: folder}, nil
}

func (Notes) Preview(folder, markdown string) (string, error) {
	return markdown, nil
}

func (Notes) Remove(folder string, ids []int64) error {
	if slices.Contains(ids, 0) {
		return contracts.NewHTTPError(404, map[string]string{"message": "no such note"})
	}
	return nil
}
