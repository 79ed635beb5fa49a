package main

import (
	"errors"
	"log"
	"net/http"
	"os"

	"example.com/api/contracts"
	"example.com/api/service"
)

type echo struct{}

func (echo) Anything(name string) (string, error)                         { return name, nil }
func (echo) Crash() error                                                 { return errors.New("a secret") }
func (echo) OptionalJSON(body *contracts.Named) (*contracts.Named, error) { return body, nil }
func (echo) OptionalText(body *string) (*string, error)                   { return body, nil }
func (echo) Nested(basket contracts.Basket) (contracts.Basket, error)     { return basket, nil }

func (echo) Lists(param, colors, sizes []string) ([][]string, error) {
	return [][]string{param, colors, sizes}, nil
}

func main() {
	handler := contracts.NewHandler(
		contracts.RenderAPIRoutes(service.Renders{}),
		contracts.NotesRoutes(service.Notes{}),
		contracts.WireRoutes(echo{}),
	)
	log.Fatal(http.ListenAndServe("127.0.0.1:"+os.Getenv("PORT"), handler))
}
