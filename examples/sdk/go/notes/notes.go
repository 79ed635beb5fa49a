// Package notes is a client for a notes service.
package notes

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"net/http"
	"net/url"
	"strconv"
	"time"
)

const tries = 3

type Note struct {
	ID   int    `json:"id"`
	Text string `json:"text"`
}

type APIError struct {
	Status int    `json:"status"`
	Code   string `json:"code"`
}

func (e *APIError) Error() string { return fmt.Sprint(e.Status, " ", e.Code) }

type Client struct{ URL, Token string }

func (c Client) Get(id int) (note Note, err error) {
	err = c.call("GET", fmt.Sprint("/notes/", id), nil, &note)
	return note, err
}

func (c Client) Create(text string) (note Note, err error) {
	body, _ := json.Marshal(map[string]string{"text": text})
	err = c.call("POST", "/notes", body, &note)
	return note, err
}

func (c Client) List() iter.Seq2[Note, error] {
	return func(yield func(Note, error) bool) {
		for path := "/notes"; ; {
			var page struct {
				Notes []Note
				Next  string
			}
			if err := c.call("GET", path, nil, &page); err != nil {
				yield(Note{}, err)
				return
			}
			for _, note := range page.Notes {
				if !yield(note, nil) {
					return
				}
			}
			if page.Next == "" {
				return
			}
			path = "/notes?after=" + url.QueryEscape(page.Next)
		}
	}
}

func (c Client) Changes() iter.Seq2[Note, error] {
	return func(yield func(Note, error) bool) {
		body, err := c.send("GET", "/changes", nil)
		if err != nil {
			yield(Note{}, err)
			return
		}
		defer body.Close()
		for lines := json.NewDecoder(body); ; {
			var note Note
			if err := lines.Decode(&note); err == io.EOF || !yield(note, err) || err != nil {
				return
			}
		}
	}
}

func (c Client) call(method, path string, content []byte, result any) error {
	body, err := c.send(method, path, content)
	if err != nil {
		return err
	}
	defer body.Close()
	return json.NewDecoder(body).Decode(result)
}

func (c Client) send(method, path string, content []byte) (io.ReadCloser, error) {
	for try := 1; ; try++ {
		request, err := http.NewRequest(method, c.URL+path, bytes.NewReader(content))
		if err != nil {
			return nil, err
		}
		request.Header.Set("Authorization", "Bearer "+c.Token)
		request.Header.Set("Content-Type", "application/json")
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return nil, err
		}
		if response.StatusCode < 300 {
			return response.Body, nil
		}
		failure := &APIError{Status: response.StatusCode}
		_ = json.NewDecoder(response.Body).Decode(failure)
		response.Body.Close()
		if failure.Status != http.StatusServiceUnavailable || try == tries {
			return nil, failure
		}
		seconds, err := strconv.Atoi(response.Header.Get("Retry-After"))
		if err != nil {
			seconds = 1
		}
		time.Sleep(time.Duration(seconds) * time.Second)
	}
}
