// HTTPError is a response other than a declared success. A client returns it, and an
// implementation behind a server returns it to choose that response.
type HTTPError struct {
	Status      int
	ContentType string
	Body        []byte
	// From a client, Header has the response's headers. Model is the body as the type that is
	// declared for the status, or nil. Cause says why the body did not load.
	Header map[string][]string
	Model  any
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

const jsonContentType = "application/json"
