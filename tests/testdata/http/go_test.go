package main

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"example.com/api/contracts"
	"example.com/api/service"
)

func serve(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func TestACancelledCallAbortsTheRequest(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	aborted := make(chan struct{})
	url := serve(t, http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		cancel()
		<-request.Context().Done()
		close(aborted)
	}))
	_, err := contracts.NewNotesClient(url, nil).Search(ctx, "f", "", 1, nil, nil, nil, nil, nil, nil, nil, nil, nil)
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	<-aborted
}

func TestARedirectIsFollowedOnlyIfTheCallerSaysSo(t *testing.T) {
	mux := http.NewServeMux()
	mux.Handle("/", http.RedirectHandler("/v2/folders/moved/notes/1", http.StatusTemporaryRedirect))
	mux.Handle("/v2/", http.StripPrefix("/v2", contracts.NewHandler(contracts.NotesRoutes(service.Notes{}))))
	url, client := serve(t, mux), &http.Client{}
	var response *contracts.HTTPError
	if _, err := contracts.NewNotesClient(url, client).Find("f", 1); !errors.As(err, &response) || response.Status != 307 {
		t.Fatal(err)
	}
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return nil }
	if note, err := contracts.NewNotesClient(url, client).Find("f", 1); err != nil || note.Title != "moved" {
		t.Fatal(note, err)
	}
}

type broken struct{ service.Notes }

func (broken) Find(string, int64) (*contracts.Note, error) { panic("secret") }
func (broken) Remove(string, []int64) error                { return errors.New("secret") }

func TestResponsesThatNoOperationChose(t *testing.T) {
	handler := http.MaxBytesHandler(contracts.NewHandler(contracts.NotesRoutes(broken{})), 30)
	for _, each := range []struct {
		verb, path, body string
		status           int
		answer           string
	}{
		{"GET", "/folders/f/notes/1", "", 500, "Internal Server Error"},
		{"DELETE", "/folders/f/notes/1", "", 500, "Internal Server Error"},
		{"PATCH", "/folders/f/notes/1", "", 405, "Method Not Allowed"},
		{"GET", "/folders//notes", "", 404, "Not Found"},
		{"POST", "/folders/f/notes/preview", strings.Repeat("x", 31), 413, "Request Entity Too Large"},
		{"GET", "/folders/é%2F/notes?q=a;b", "", 200, `{"folder":"é/","text":"a;b","limit":10,"ids":[]}`},
		{"PUT", "/folders/f/notes/1", `{"title": 1}`, 400, `{"field":"body.title","message":"expected a string"}`},
		{"PUT", "/folders/f/notes/1", `{"title": "\ud800"}`, 400, `{"field":"body","message":"it is not JSON: a string has a lone surrogate"}`},
	} {
		recorder := httptest.NewRecorder()
		handler.ServeHTTP(recorder, httptest.NewRequest(each.verb, each.path, strings.NewReader(each.body)))
		if answer, _ := io.ReadAll(recorder.Body); recorder.Code != each.status || string(answer) != each.answer {
			t.Errorf("%v: got %d %s", each, recorder.Code, answer)
		}
	}
}

func TestOptionsThatAreLeftOutHaveTheirDefaults(t *testing.T) {
	url := serve(t, http.HandlerFunc(func(writer http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		http.Error(writer, request.URL.RawQuery+string(body), http.StatusTeapot)
	}))
	client, ctx := contracts.NewNotesClient(url, nil), context.Background()
	sent := func(_ any, err error) string { return strings.TrimSpace(string(err.(*contracts.HTTPError).Body)) }
	zero, pinned := int32(0), true
	for want, got := range map[string]string{
		"q=t&limit=10":                 sent(client.SearchContext(ctx, "f", "t", nil, nil)),
		"q=t&limit=0&tags=a,b&ids=1":   sent(client.SearchContext(ctx, "f", "t", []int32{1}, &contracts.NotesSearchOptions{Limit: &zero, Tags: []string{"a", "b"}})),
		`{"title":"t","pinned":false}`: sent(client.SaveContext(ctx, "f", 1, "t", nil)),
		`{"title":"t","pinned":true}`:  sent(client.SaveContext(ctx, "f", 1, "t", &contracts.NotesSaveOptions{Pinned: &pinned})),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestEveryOperationTakesAContext(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	client := contracts.NewNotesClient(serve(t, http.NotFoundHandler()), nil)
	if err := client.RemoveContext(ctx, "f", []int64{1}); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
}

func TestABodyThatDoesNotLoadKeepsItsCause(t *testing.T) {
	for _, status := range []int{201, 400} {
		url := serve(t, http.HandlerFunc(func(writer http.ResponseWriter, _ *http.Request) { http.Error(writer, "{}", status) }))
		_, err := contracts.NewRenderAPIClient(url, nil).Create("r", "s", contracts.RenderRequest{})
		var response *contracts.HTTPError
		if !errors.As(err, &response) || response.Model != nil || !errors.As(err, new(*contracts.ValueError)) {
			t.Error(status, err)
		}
	}
}
