package sdk

import (
	"errors"
	"net/http"
	"os"
)

var (
	baseURL = os.Getenv("VECTOR_CONFORMANCE_SERVER_URL")
	served  = NewServedClientWithCredentials(baseURL, nil, map[string]string{"BearerAuth": "t"})
	sent    = NewSentClientWithCredentials(baseURL, nil, map[string]string{"BasicAuth": "u:p", "ApiKeyAuth": "k&"})
)

func failure(any, VectorContext) (any, error) {
	var response *HTTPError
	if _, err := served.Create(WidgetCreate{Password: "p", Name: "w"}); !errors.As(err, &response) {
		return nil, err
	}
	seen := map[string]any{"model": response.Model, "trace": http.Header(response.Header).Get("x-trace")}
	if missing, ok := response.Model.(MissingBody); ok {
		seen["model"] = map[string]any{"what": missing.What}
	}
	return seen, nil
}

var VectorAdapters = MergeAdapters(
	ServedAdapters(served),
	SentAdapters(sent),
	map[string]VectorAdapter{"Errors.create": {Invoke: failure}},
)
