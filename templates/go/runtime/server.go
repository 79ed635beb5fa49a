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
}

func (r *Routes) add(key string, invoke func(*http.Request, httpLoader) (any, error)) {
	r.all = append(r.all, httpRoute{httpServed()[key], invoke})
}

func (s httpSelector) takes(path string, request *http.Request) bool {
	isMissing := func(need [2]string) bool {
		texts, err := (&httpPlace{In: need[0], Name: need[1]}).find(request, nil)
		return texts == nil && err == nil
	}
	return s.Pattern.MatchString(path) && !slices.ContainsFunc(s.Needs, isMissing)
}

// inPath returns the path's parameters, as they were sent.
func (r *httpRoute) inPath(path string) map[string]string {
	texts, found := r.Route.Pattern.FindStringSubmatch(path)[1:], map[string]string{}
	for _, piece := range r.Path {
		if index, isPlace := piece.(float64); isPlace {
			found[r.Places[int(index)].Name], texts = texts[0], texts[1:]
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
		if route.Verb != request.Method {
			if route.Route.Pattern.MatchString(path) && !slices.Contains(allowed, route.Verb) {
				allowed = append(allowed, route.Verb)
			}
		} else if takes(route.Route) && !slices.ContainsFunc(route.Rivals, takes) {
			writeResponse(writer, route.respond(writer.Header(), request, route.inPath(path)))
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
	return &HTTPError{Status: status, ContentType: "text/plain; charset=utf-8", Body: []byte(http.StatusText(status))}
}

// respond returns the response, be it a success or not. A success may add to header.
func (r *httpRoute) respond(header http.Header, request *http.Request, inPath map[string]string) (response *HTTPError) {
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
	result, err := r.invoke(request, func(targets ...any) error { return r.load(request, inPath, targets) })
	if err == nil {
		response, err = r.success(header, result)
	}
	if err == nil || errors.As(err, &response) && response.Status >= 200 && response.Status <= 599 {
		return response
	}
	return internal(err)
}

func (o *httpOperation) success(header http.Header, result any) (*HTTPError, error) {
	if o.Result == "" || o.Bare != nil && modelIsNil(reflect.ValueOf(result)) {
		return &HTTPError{Status: o.Bare[0]}, nil
	}
	saved, err := o.table.saveInOrder(o.Result, result)
	if err != nil {
		return nil, err
	}
	own, response := http.Header{}, &HTTPError{}
	for _, place := range o.Headers {
		value, _ := httpTake(saved, place.At)
		items, err := place.items(value)
		if items != nil {
			var text string
			text, err = place.joined(items, httpTrimmed)
			own.Set(place.Name, text)
		}
		if err != nil {
			return nil, fmt.Errorf("the header %s: %w", place.Name, err)
		}
	}
	if o.Response != nil {
		if response.ContentType, response.Body, err = o.Response.write(saved); err != nil {
			return nil, err
		}
	}
	if response.ContentType != "" {
		response.Status = o.Full[0]
	} else {
		response.Status = o.Bare[0]
	}
	maps.Copy(header, own)
	return response, nil
}

func malformedRequest(field, message string) error {
	return NewHTTPError(http.StatusBadRequest, map[string]string{"field": field, "message": message})
}

func (o *httpOperation) load(request *http.Request, inPath map[string]string, targets []any) error {
	given := newJSONObject()
	if err := o.readBody(request, given); errors.As(err, new(*http.MaxBytesError)) {
		return plainHTTPError(http.StatusRequestEntityTooLarge)
	} else if err != nil {
		return malformedRequest("body", err.Error())
	}
	for _, place := range o.Places {
		texts, err := place.find(request, inPath)
		if err == nil {
			err = place.parse(texts, given)
		}
		if err != nil {
			return malformedRequest(place.Name, err.Error())
		}
	}
	var invalid *ValueError
	if err := o.table.LoadArguments(o.Arguments, given, targets...); !errors.As(err, &invalid) {
		return err
	}
	return malformedRequest(o.fieldOf(invalid.Path), invalid.Message)
}

// fieldOf returns the name in HTTP of the value that a path in the arguments leads to.
func (o *httpOperation) fieldOf(path []any) string {
	if place := o.placeOf(path); place != nil {
		return place.Name
	}
	if at := o.Request.TypeAt; len(at) == 1 && path[0] == at[0] {
		return "Content-Type"
	}
	if o.Members == nil {
		path = path[1:]
	}
	field := "body"
	for _, step := range path {
		field += fmt.Sprintf(".%v", step)
	}
	return field
}

// readBody puts into given the arguments that are in the body.
func (o *httpOperation) readBody(request *http.Request, given *jsonObject) error {
	payload, contentType := o.Request, request.Header.Get("Content-Type")
	if payload == nil {
		return nil
	}
	data, err := io.ReadAll(request.Body)
	if err != nil {
		return err
	}
	payload.putType(given, contentType)
	// An empty text differs from none by its content type.
	isEmptyText := payload.Form != "json" && (contentType != "" || !payload.IsOptional)
	if len(data) == 0 && o.Members == nil && !isEmptyText {
		return nil
	}
	body, err := payload.read(data)
	if err != nil {
		return err
	}
	if o.Members == nil {
		httpPut(given, payload.At, body)
		return nil
	}
	object, ok := body.(*jsonObject)
	if !ok {
		return errors.New("it must be a JSON object")
	}
	for _, key := range o.Members {
		if object.has(key) {
			given.set(key, object.values[key])
		}
	}
	return nil
}

// find returns each text that was sent under the place's name. It splits queries and cookies
// by itself, since net/http drops the pairs that it dislikes, and they would pass for absent.
func (p *httpPlace) find(request *http.Request, inPath map[string]string) (texts []string, err error) {
	switch p.In {
	case "path":
		text, err := url.PathUnescape(inPath[p.Name])
		return []string{text}, err
	case "header":
		return request.Header.Values(p.Name), nil
	case "cookie":
		for _, pair := range strings.Split(strings.Join(request.Header["Cookie"], ";"), ";") {
			// Of cookies with one name, a browser sends the most specific first.
			if text, ok := strings.CutPrefix(strings.Trim(pair, " \t"), p.Name+"="); ok {
				return []string{text}, nil
			}
		}
		return nil, nil
	}
	for _, pair := range strings.Split(request.URL.RawQuery, "&") {
		name, text, _ := strings.Cut(pair, "=")
		if name, _ = url.QueryUnescape(name); name == p.Name {
			if text, err = url.QueryUnescape(text); err != nil {
				return nil, err
			}
			texts = append(texts, text)
		}
	}
	return texts, nil
}
