type httpCaller struct {
	baseURL     string
	client      http.Client
	credentials map[string]string
	// refusal is the error of every call, if the credentials name no scheme.
	refusal error
}

func newHTTPCaller(baseURL string, client *http.Client, credentials map[string]string, schemes ...string) httpCaller {
	if client == nil {
		client = http.DefaultClient
	}
	caller := httpCaller{baseURL: strings.TrimRight(baseURL, "/"), client: *client, credentials: maps.Clone(credentials)}
	if client.CheckRedirect == nil {
		caller.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	}
	for scheme := range credentials {
		if !slices.Contains(schemes, scheme) {
			caller.refusal = &TransportError{errors.New("the keys of credentials are " + strings.Join(schemes, ", "))}
		}
	}
	return caller
}

func callHTTP[T any](ctx context.Context, caller *httpCaller, key string, arguments ...any) (result T, err error) {
	operation := httpSent()[key]
	request, err := caller.request(ctx, operation, arguments)
	if err != nil {
		return result, err
	}
	response, err := caller.client.Do(request)
	if err != nil {
		return result, &TransportError{err}
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		return result, &TransportError{err}
	}
	if slices.Contains(operation.Full, response.StatusCode) || slices.Contains(operation.Bare, response.StatusCode) {
		if err = operation.loadResult(response, data, &result); err == nil {
			return result, nil
		}
	}
	return result, operation.failure(response, data, err)
}

// loadResult reads a declared success.
func (o *httpOperation) loadResult(response *http.Response, data []byte, target any) error {
	found := newJSONObject()
	if slices.Contains(o.Full, response.StatusCode) {
		value, err := o.Response.read(data)
		if err != nil {
			return err
		}
		if o.Response.At == nil {
			return o.table.Load(o.Result, value, target)
		}
		httpPut(found, o.Response.At, value)
		o.Response.putType(found, response.Header.Get("Content-Type"))
	} else if o.Headers == nil {
		return nil
	}
	for _, place := range o.Headers {
		texts := response.Header.Values(place.Name)
		if len(texts) > 1 {
			texts = []string{strings.Join(texts, ", ")}
		}
		if err := place.parse(texts, found); err != nil {
			return err
		}
	}
	return o.table.Load(o.Result, found, target)
}

func (o *httpOperation) failure(response *http.Response, data []byte, cause error) *HTTPError {
	status := response.StatusCode
	failure := &HTTPError{status, response.Header.Get("Content-Type"), data, response.Header, nil, cause}
	for _, each := range o.Errors {
		if each.low <= status && status <= each.high {
			model := httpNewFailure(each.entry)
			if err := o.table.fromJSON(each.entry, data, model); err != nil {
				failure.Cause = err
			} else {
				failure.Model = reflect.ValueOf(model).Elem().Interface()
			}
			break
		}
	}
	return failure
}

// httpDefaulted is an option for which nil stands for the parameter's default.
type httpDefaulted struct{ option any }

func (o *httpOperation) save(arguments []any) (saved *jsonObject, err error) {
	defer modelRecover(&err)
	saving, plain := modelSaving{table: o.table.entries(), names: o.table.names}, map[string]any{}
	fields := saving.table[o.Arguments].Fields
	given, defaulted := modelEntry{Fields: make([]modelField, 0, len(fields))}, []modelField{}
	for index, field := range fields {
		value := reflect.ValueOf(arguments[index])
		if each, ok := arguments[index].(httpDefaulted); ok {
			if value = reflect.ValueOf(each.option); modelIsNil(value) {
				defaulted = append(defaulted, field)
				continue
			}
			value = reflect.Indirect(value)
		}
		given.Fields = append(given.Fields, field)
		saving.getField(field, value, plain, nil)
	}
	saved = saving.model(&given, plain, nil).(*jsonObject)
	for _, field := range defaulted {
		saved.set(field.Key, modelFill(field.Default.value, nil)) // Sending takes this copy apart.
	}
	return saved, nil
}

// httpCall gathers the pieces of one request.
type httpCall struct {
	segments       map[string]string
	query, cookies []string
	header         http.Header
}

func (c *httpCaller) request(ctx context.Context, o *httpOperation, arguments []any) (*http.Request, error) {
	if c.refusal != nil {
		return nil, c.refusal
	}
	saved, err := o.save(arguments)
	if err != nil {
		return nil, o.refusal(err)
	}
	call := httpCall{segments: map[string]string{}, header: http.Header{}}
	if o.Query != "" {
		call.query = []string{o.Query}
	}
	for _, place := range o.Places {
		value, _ := httpTake(saved, place.At)
		if err := call.place(&place, value); err != nil {
			return nil, &RefusedError{place.Name, err.Error()}
		}
	}
	for _, place := range o.secrets(c.credentials) {
		secret := c.credentials[place.Scheme]
		if place.IsBase64 {
			secret = base64.StdEncoding.EncodeToString([]byte(secret))
		}
		if err := call.place(&place, secret); err != nil {
			return nil, &RefusedError{place.Name, err.Error()}
		}
	}
	body, err := call.body(o.Request, saved)
	if err != nil {
		return nil, &RefusedError{"body", err.Error()}
	}
	request, err := http.NewRequestWithContext(ctx, o.Verb, call.target(c.baseURL, o), body)
	if err != nil {
		return nil, &TransportError{err}
	}
	if request.Header = call.header; o.Accept != "" {
		request.Header.Set("Accept", o.Accept)
	}
	if call.cookies != nil { // Request.AddCookie would quote some values.
		request.Header.Set("Cookie", strings.Join(append(request.Header["Cookie"], call.cookies...), "; "))
	}
	return request, nil
}

// refusal names the argument that did not save.
func (o *httpOperation) refusal(err error) *RefusedError {
	var invalid *ValueError
	if errors.As(err, &invalid) {
		if place := o.placeOf(invalid.Path); place != nil {
			return &RefusedError{place.Name, err.Error()}
		}
	}
	return &RefusedError{"body", err.Error()}
}

// secrets returns the places of the first set of credentials that the caller has given whole.
func (o *httpOperation) secrets(given map[string]string) []httpPlace {
	isMissing := func(each httpPlace) bool {
		_, found := given[each.Scheme]
		return !found
	}
	for _, option := range o.Auth {
		if !slices.ContainsFunc(option, isMissing) {
			return option
		}
	}
	return nil
}

func (c *httpCall) place(place *httpPlace, value any) error {
	items, err := place.items(value)
	if items == nil {
		return err
	}
	text, err := place.joined(items, place.escape())
	if err != nil {
		return err
	}
	switch place.In {
	case "cookie":
		c.cookies = append(c.cookies, place.Name+"="+text)
	case "header":
		if text == "" && (strings.EqualFold(place.Name, "user-agent") || strings.EqualFold(place.Name, "accept-encoding")) {
			return errors.New("net/http would drop or replace this header")
		}
		c.header.Set(place.Name, text)
	case "query":
		c.query = append(c.query, text)
	default:
		isEmpty := func(item []string) bool { return len(item) == 1 && item[0] == "" }
		isDots := func(segment string) bool { return segment == "." || segment == ".." }
		if slices.ContainsFunc(items, isEmpty) || slices.ContainsFunc(strings.Split(text, "/"), isDots) {
			return errors.New("it would change the path")
		}
		c.segments[place.Name] = text
	}
	return nil
}

func (p *httpPlace) escape() httpEscape {
	switch {
	case p.In == "header":
		return httpTrimmed
	case p.In == "cookie":
		return httpCrumb
	case p.IsReserved:
		return httpReserved
	}
	return httpEscaped
}

func httpEscaped(text string) (string, error) {
	return strings.ReplaceAll(url.QueryEscape(text), "+", "%20"), nil
}

var httpUnreserved = regexp.MustCompile(`[^/:@!$&'()*+,;=]+`)

// httpReserved keeps the reserved characters that leave it a path.
func httpReserved(text string) (string, error) {
	return httpUnreserved.ReplaceAllStringFunc(text, url.PathEscape), nil
}

func httpCrumb(text string) (string, error) {
	if strings.ContainsFunc(text, httpIsUnprintable) || strings.ContainsAny(text, ` ",;\`) {
		return "", errors.New("it holds a character that a cookie cannot")
	}
	return text, nil
}

func (c *httpCall) target(baseURL string, o *httpOperation) string {
	var path strings.Builder
	for _, piece := range o.Path {
		if index, isPlace := piece.(float64); isPlace {
			path.WriteString(c.segments[o.Places[int(index)].Name])
		} else {
			path.WriteString(piece.(string))
		}
	}
	if baseURL == "" {
		baseURL = o.Address
	}
	target := baseURL + "/" + strings.TrimLeft(path.String(), "/")
	if c.query != nil {
		target += "?" + strings.Join(c.query, "&")
	}
	return target
}

func (c *httpCall) body(payload *httpPayload, saved any) (io.Reader, error) {
	if payload == nil {
		return nil, nil
	}
	contentType, data, err := payload.writeAny(saved)
	if contentType == "" {
		return nil, err
	}
	c.header.Set("Content-Type", contentType)
	return bytes.NewReader(data), err
}

// writeAny is like write, and also takes a multipart body.
func (p *httpPayload) writeAny(saved any) (contentType string, data []byte, err error) {
	if p.Form != "multipart" {
		return p.write(saved)
	}
	form, found := httpTake(saved, p.At)
	if !found {
		return "", nil, nil
	}
	var written bytes.Buffer
	writer := multipart.NewWriter(&written)
	for _, part := range p.Parts {
		member, found := httpTake(form, []string{part.Key})
		values, _ := member.([]any)
		if found && !part.IsList {
			values = []any{member}
		}
		for _, value := range values {
			if err := part.writePart(writer, value); err != nil {
				return "", nil, err
			}
		}
	}
	err = writer.Close()
	return p.Type + "; boundary=" + writer.Boundary(), written.Bytes(), err
}

var httpQuoted = strings.NewReplacer(`"`, "%22", `\`, "%5C", "\r", "%0D", "\n", "%0A")

func (p *httpPayload) writePart(writer *multipart.Writer, saved any) error {
	disposition := `form-data; name="` + httpQuoted.Replace(p.Name) + `"`
	if p.NameAt != nil || p.Form == "binary" {
		disposition += `; filename="` + httpQuoted.Replace(httpTakeText(saved, p.NameAt, p.Name)) + `"`
	}
	contentType, data, err := p.writeAny(saved)
	if err != nil {
		return err
	}
	if contentType == "" {
		contentType = p.Type
	}
	part, err := writer.CreatePart(map[string][]string{"Content-Disposition": {disposition}, "Content-Type": {contentType}})
	if err == nil {
		_, err = part.Write(data)
	}
	return err
}
