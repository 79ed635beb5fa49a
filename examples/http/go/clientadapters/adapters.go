// Package clientadapters holds a server to the vectors, through the generated clients.
package clientadapters

import (
	"net/http"
	"os"

	"example.com/api/contracts"
)

var baseURL = os.Getenv("VECTOR_CONFORMANCE_SERVER_URL")

var VectorAdapters = MergeAdapters(
	RenderAPIAdapters(contracts.NewRenderAPIClient(baseURL, http.DefaultClient)),
	NotesAdapters(contracts.NewNotesClient(baseURL, http.DefaultClient)),
)
