package main

import (
	"encoding/base64"
	"errors"
	"log"
	"net/http"
	"os"

	"example.com/shapes/api"
)

type service struct{}

func (service) Create(widget api.WidgetCreate) (api.WidgetRead, error) {
	return api.WidgetRead{ID: "1", Name: widget.Name}, nil
}

func (service) Change(id string, patch api.WidgetMergePatchUpdate) error {
	if !patch.Note.Present || patch.Note.Value != nil {
		return errors.New("the note is not cleared")
	}
	return nil
}

func (service) Picture(contentType api.ServedPictureArgumentsContentType, data string) (api.PictureResult, error) {
	raw, err := base64.StdEncoding.DecodeString(data)
	was := string(contentType)
	return api.PictureResult{Size: int32(len(raw)), Was: &was, Body: data}, err
}

func (service) Pipes(colors []string) (result api.PipesResult, err error) {
	for _, each := range colors {
		result.Counts = append(result.Counts, int32(len(each)))
	}
	return result, nil
}

func main() {
	log.Fatal(http.ListenAndServe("127.0.0.1:"+os.Getenv("PORT"), api.NewHandler(api.ServedRoutes(service{}))))
}
