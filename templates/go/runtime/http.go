// HTTPError is a response other than a declared success. A client returns it, and an
// implementation behind a server returns it to choose that response.
type HTTPError struct {
	Status      int
	ContentType string
	Body        []byte
	// From a client, Header has the response's headers, and Cause why its body did not load.
	Header map[string][]string
	Cause  error
}

// NewHTTPError returns an *HTTPError with a JSON body, or the reason why body has no JSON form.
func NewHTTPError(status int, body any) error {
	data, err := json.Marshal(body)
	if err != nil {
		return &TransportError{err}
	}
	return &HTTPError{Status: status, ContentType: jsonContentType, Body: data}
}

func (e *HTTPError) Unwrap() error { return e.Cause }

func (e *HTTPError) Error() string {
	if e.Cause != nil {
		return fmt.Sprintf("HTTP status %d: %.200q: %v", e.Status, e.Body, e.Cause)
	}
	return fmt.Sprintf("HTTP status %d: %.200q", e.Status, e.Body)
}

// RefusedError says that a client sent nothing, because a value would not have arrived unchanged.
type RefusedError struct {
	// Name is the parameter's name in HTTP, or "body".
	Name   string
	Reason string
}

func (e *RefusedError) Error() string {
	return fmt.Sprintf("%s cannot be sent: %s", e.Name, e.Reason)
}

// TransportError wraps an error that is no answer of the operation's, such as a lost connection.
type TransportError struct{ Cause error }

func (e *TransportError) Error() string { return e.Cause.Error() }
func (e *TransportError) Unwrap() error { return e.Cause }

const (
	jsonContentType = "application/json"
	textContentType = "text/plain; charset=utf-8"
)

// httpOperation says how the saved arguments and result of an operation travel.
type httpOperation struct {
	table *ModelTable
	// arguments and result name entries of the table. With no result, that is empty.
	verb, arguments, result string
	// segments are the parts of the path between slashes. In each, text alternates with the
	// names of path bindings.
	segments  [][]string
	bindings  []httpBinding
	successes []httpSuccess
	accept    string
	address   string
	// auth has the sets of credentials that will do.
	auth [][]httpCredential
	// The body is the one argument in bodyKeys or, with spread, an object of them all.
	bodyKeys                                              []string
	spread, bodyIsOptional, requestIsText, responseIsText bool
}

// httpBinding places the argument under key outside the body. kind is the JSON type of its values.
type httpBinding struct {
	key, where, name, kind  string
	list, explode, required bool
}

// httpCredential places the secret of a scheme, after prefix.
type httpCredential struct{ scheme, where, name, prefix string }

type httpSuccess struct {
	status  int
	hasBody bool
}

// nameOf returns the name in HTTP of the argument under key, and whether that is in the body.
func (o *httpOperation) nameOf(key string) (name string, inBody bool) {
	for _, binding := range o.bindings {
		if binding.key == key {
			return binding.name, false
		}
	}
	return "body", true
}

func encodeBody(saved any, isText bool) (data []byte, contentType string, err error) {
	if text, ok := saved.(string); ok && isText {
		return []byte(text), textContentType, nil
	}
	defer modelRecover(&err)
	return []byte(jsonText(saved)), jsonContentType, nil
}

func decodeBody(data []byte, isText bool) (any, error) {
	if isText {
		return string(data), nil
	}
	return jsonRead(data)
}
