// Command server serves both contracts on 127.0.0.1, at the port in PORT.
package main

import (
	"log"
	"net/http"
	"os"

	"example.com/api/contracts"
	"example.com/api/service"
)

func main() {
	handler := contracts.NewHandler(contracts.RenderAPIRoutes(service.Renders{}), contracts.NotesRoutes(service.Notes{}))
	log.Fatal(http.ListenAndServe("127.0.0.1:"+os.Getenv("PORT"), handler))
}
