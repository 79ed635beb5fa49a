// Routes serve the operations of one contract.
type Routes struct{ all []httpRoute }

// NewHandler serves routes. Their order plays no part.
//
// It routes by itself, since http.ServeMux redirects paths that it would clean, and refuses
// patterns that overlap. Wrap it in http.MaxBytesHandler to limit the size of a request.
func NewHandler(routes ...Routes) http.Handler {
	var router httpRouter
	for _, each := range routes {
		router = append(router, each.all...)
	}
	return router
}

// httpLoader reads a request's arguments, given a pointer to each.
type httpLoader func(targets ...any) error

type httpRoute struct {
	*httpOperation
	invoke func(*http.Request, httpLoader) (any, error)
	// It takes what own does, unless one of its rivals would.
	own    httpSelector
	rivals []httpSelector
}

// httpSelector takes the requests that have a path, and some query or header parameters.
type httpSelector struct {
	pattern *regexp.Regexp
	needs   []httpBinding
}

func newHTTPSelector(pattern string, needs ...httpBinding) httpSelector {
	return httpSelector{regexp.MustCompile("^" + pattern + "$"), needs}
}

func (s httpSelector) takes(path string, request *http.Request) bool {
	isMissing := func(need httpBinding) bool {
		texts, err := need.find(request, nil)
		return texts == nil && err == nil
	}
	return s.pattern.MatchString(path) && !slices.ContainsFunc(s.needs, isMissing)
}

func (r *Routes) add(operation *httpOperation, selectors []httpSelector, invoke func(*http.Request, httpLoader) (any, error)) {
	r.all = append(r.all, httpRoute{operation, invoke, selectors[0], selectors[1:]})
}

// inPath returns the path's parameters, as they were sent.
func (r *httpRoute) inPath(path string) map[string]string {
	texts, found := r.own.pattern.FindStringSubmatch(path)[1:], map[string]string{}
	for _, pieces := range r.segments {
		for index := 1; index < len(pieces); index += 2 {
			found[pieces[index]], texts = texts[0], texts[1:]
		}
	}
	return found
}

// normalPath escapes a path as routes are. An escaped "/" or ":" stays part of a value.
func normalPath(path string) string {
	normal := make([]byte, 0, len(path))
	for index := 0; index < len(path); index++ {
		text := path[index : index+1]
		if text == "%" && index+3 <= len(path) {
			if plain, err := url.PathUnescape(path[index : index+3]); err == nil {
				normal, index = append(normal, escapeByte(plain)...), index+2
				continue
			}
		}
		if !strings.Contains("/%:@!$&'()*+,;=", text) {
			text = escapeByte(text)
		}
		normal = append(normal, text...)
	}
	return string(normal)
}

func escapeByte(text string) string {
	return strings.ReplaceAll(url.QueryEscape(text), "+", "%20")
}

type httpRouter []httpRoute

func (router httpRouter) ServeHTTP(writer http.ResponseWriter, request *http.Request) {
	// EscapedPath alone would turn %2F into a slash, if the client left anything else unescaped.
	path := request.URL.RawPath
	if path == "" {
		path = request.URL.EscapedPath()
	}
	path = normalPath(path)
	takes := func(each httpSelector) bool { return each.takes(path, request) }
	var allowed []string
	for _, route := range router {
		if route.verb != request.Method {
			if route.own.pattern.MatchString(path) && !slices.Contains(allowed, route.verb) {
				allowed = append(allowed, route.verb)
			}
		} else if takes(route.own) && !slices.ContainsFunc(route.rivals, takes) {
			writeResponse(writer, route.respond(request, route.inPath(path)))
			return
		}
	}
	if allowed == nil {
		writeResponse(writer, plainHTTPError(http.StatusNotFound))
		return
	}
	writer.Header().Set("Allow", strings.Join(allowed, ", "))
	writeResponse(writer, plainHTTPError(http.StatusMethodNotAllowed))
}

func writeResponse(writer http.ResponseWriter, response *HTTPError) {
	if response.ContentType != "" {
		writer.Header().Set("Content-Type", response.ContentType)
	} else {
		writer.Header()["Content-Type"] = nil // This keeps net/http from guessing one.
	}
	writer.WriteHeader(response.Status)
	_, _ = writer.Write(response.Body) // If the caller has gone, there is no one to tell.
}

func plainHTTPError(status int) *HTTPError {
	return &HTTPError{Status: status, ContentType: textContentType, Body: []byte(http.StatusText(status))}
}

// respond returns the response, be it a success or not.
func (r *httpRoute) respond(request *http.Request, inPath map[string]string) (response *HTTPError) {
	internal := func(cause any) *HTTPError {
		log.Printf("%s %q: %v", request.Method, request.URL.Path, cause)
		return plainHTTPError(http.StatusInternalServerError)
	}
	defer func() {
		if cause := recover(); cause == http.ErrAbortHandler {
			panic(cause)
		} else if cause != nil {
			response = internal(fmt.Sprintf("panic: %v\n%s", cause, debug.Stack()))
		}
	}()
	saved, err := r.invoke(request, func(targets ...any) error { return r.load(request, inPath, targets) })
	if err == nil && r.result != "" {
		saved, err = r.table.saveInOrder(r.result, saved)
	}
	if errors.As(err, &response) && response.Status >= 200 && response.Status <= 599 {
		return response
	} else if err != nil {
		return internal(err)
	}
	fits := slices.IndexFunc(r.successes, func(each httpSuccess) bool { return each.hasBody == (saved != nil) })
	success := r.successes[max(fits, 0)]
	response = &HTTPError{Status: success.status}
	if success.hasBody {
		if response.Body, response.ContentType, err = encodeBody(saved, r.responseIsText); err != nil {
			return internal(err)
		}
	}
	return response
}

func malformedRequest(field, message string) error {
	return NewHTTPError(http.StatusBadRequest, map[string]string{"field": field, "message": message})
}

func (o *httpOperation) load(request *http.Request, inPath map[string]string, targets []any) error {
	arguments := map[string]any{}
	for _, binding := range o.bindings {
		texts, err := binding.find(request, inPath)
		if err == nil && (texts != nil || binding.list && binding.required) {
			arguments[binding.key], err = binding.parse(texts)
		}
		if err != nil {
			return malformedRequest(binding.name, err.Error())
		}
	}
	if err := o.readBody(request, arguments); errors.As(err, new(*http.MaxBytesError)) {
		return plainHTTPError(http.StatusRequestEntityTooLarge)
	} else if err != nil {
		return malformedRequest("body", err.Error())
	}
	var invalid *ValueError
	if err := o.table.LoadArguments(o.arguments, arguments, targets...); !errors.As(err, &invalid) {
		return err
	}
	field, inBody := o.nameOf(invalid.Path[0].(string))
	for index, step := range invalid.Path {
		if inBody && (index > 0 || o.spread) {
			field += fmt.Sprintf(".%v", step)
		}
	}
	return malformedRequest(field, invalid.Message)
}

func (o *httpOperation) readBody(request *http.Request, arguments map[string]any) error {
	if len(o.bodyKeys) == 0 {
		return nil
	}
	data, err := io.ReadAll(request.Body)
	isEmptyText := o.requestIsText && request.Header.Get("Content-Type") != ""
	if err != nil || len(data) == 0 && o.bodyIsOptional && !isEmptyText {
		return err
	}
	body, err := decodeBody(data, o.requestIsText)
	if err != nil || !o.spread {
		arguments[o.bodyKeys[0]] = body
		return err
	}
	object, ok := body.(*jsonObject)
	if !ok {
		return errors.New("expected an object")
	}
	for _, key := range o.bodyKeys {
		if member, ok := object.values[key]; ok {
			arguments[key] = member
		}
	}
	return nil
}

// find returns each text that was sent under the binding's name. It splits queries and cookies
// by itself, since net/http drops the pairs that it dislikes, and they would pass for absent.
func (b *httpBinding) find(request *http.Request, inPath map[string]string) (texts []string, err error) {
	switch b.where {
	case "path":
		text, err := url.PathUnescape(inPath[b.name])
		return []string{text}, err
	case "header":
		return request.Header.Values(b.name), nil
	case "cookie":
		for _, pair := range strings.Split(strings.Join(request.Header["Cookie"], ";"), ";") {
			// Of cookies with one name, a browser sends the most specific first.
			if text, ok := strings.CutPrefix(strings.Trim(pair, " \t"), b.name+"="); ok {
				return []string{text}, nil
			}
		}
		return nil, nil
	}
	for _, pair := range strings.Split(request.URL.RawQuery, "&") {
		name, text, _ := strings.Cut(pair, "=")
		if name, _ = url.QueryUnescape(name); name == b.name {
			if text, err = url.QueryUnescape(text); err != nil {
				return nil, err
			}
			texts = append(texts, text)
		}
	}
	return texts, nil
}

// parse returns the JSON value that texts spell. What it cannot read stays text, and fails to load.
func (b *httpBinding) parse(texts []string) (any, error) {
	if !b.list && len(texts) > 1 {
		return nil, errors.New("it is given more than once")
	}
	if joined := strings.Join(texts, ","); b.list && !b.explode {
		if texts = nil; joined != "" {
			texts = strings.Split(joined, ",")
		}
	}
	values := make([]any, len(texts))
	for index, text := range texts {
		if b.where == "header" {
			text = strings.Trim(text, " \t")
		}
		switch {
		case b.kind == "boolean" && (text == "true" || text == "false"):
			values[index] = text == "true"
		case b.kind == "number" && jsonNumberPattern.MatchString(text):
			values[index] = json.Number(text)
		default:
			values[index] = text
		}
	}
	if b.list {
		return values, nil
	}
	return values[0], nil
}
