// Package renderer implements the contract Renderer.
package renderer

import (
	"context"
	"errors"
	"regexp"
	"strings"

	"example.com/typespec/contracts"
)

var placeholder = regexp.MustCompile(`\{\{\w+\}\}`)

// Templates fills in placeholders, and keeps the results that are committed.
type Templates struct{ Kept []string }

func fill(request contracts.RenderRequest) string {
	return placeholder.ReplaceAllStringFunc(request.Prompt, func(found string) string {
		if value, ok := request.Values[strings.Trim(found, "{}")]; ok {
			return value
		}
		return found
	})
}

func (*Templates) Render(ctx context.Context, request contracts.RenderRequest) (contracts.RenderResult, error) {
	return contracts.RenderResult{Text: fill(request)}, ctx.Err()
}

func (*Templates) Preview(request contracts.RenderRequest) (string, error) {
	line, _, _ := strings.Cut(fill(request), "\n")
	return line, nil
}

func (t *Templates) Commit(result contracts.RenderResult) error {
	if result.Text == "" {
		return errors.New("empty")
	}
	t.Kept = append(t.Kept, result.Text)
	return nil
}
