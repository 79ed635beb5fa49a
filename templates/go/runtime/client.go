type httpCaller struct {
	baseURL     string
	client      http.Client
	credentials map[string]string
}

func newHTTPCaller(baseURL string, client *http.Client, credentials map[string]string) httpCaller {
	if client == nil {
		client = http.DefaultClient
	}
	caller := httpCaller{strings.TrimRight(baseURL, "/"), *client, credentials}
	if client.CheckRedirect == nil {
		caller.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	}
	return caller
}

func callHTTP[T any](ctx context.Context, caller *httpCaller, operation *httpOperation, arguments ...any) (none T, err error) {
	saved, err := operation.table.saveArguments(operation.arguments, arguments)
	if err != nil {
		name, _ := operation.nameOf(err.(*ValueError).Path[0].(string))
		return none, &RefusedError{name, err.Error()}
	}
	request, err := operation.request(ctx, caller, saved)
	if err != nil {
		return none, err
	}
	response, err := caller.client.Do(request)
	if err != nil {
		return none, &TransportError{err}
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		return none, &TransportError{err}
	}
	if slices.Contains(operation.successes, httpSuccess{response.StatusCode, true}) {
		var body any
		var result T
		if body, err = decodeBody(data, operation.responseIsText); err == nil {
			if err = operation.table.Load(operation.result, body, &result); err == nil {
				return result, nil
			}
		}
	} else if slices.Contains(operation.successes, httpSuccess{response.StatusCode, false}) {
		return none, nil
	}
	return none, &HTTPError{response.StatusCode, response.Header.Get("Content-Type"), data, response.Header, err}
}

func (o *httpOperation) request(ctx context.Context, caller *httpCaller, arguments *jsonObject) (*http.Request, error) {
	var query, cookies []string
	inPath, header := map[string]string{}, http.Header{}
	place := func(binding httpBinding, saved any) error {
		texts, err := binding.spell(saved)
		if err != nil {
			return &RefusedError{binding.name, err.Error()}
		}
		for _, text := range texts {
			switch binding.where {
			case "path":
				inPath[binding.name] = text
			case "query":
				query = append(query, percentEncode(binding.name)+"="+text)
			case "header":
				header.Set(binding.name, text)
			case "cookie":
				// Request.AddCookie would quote some values.
				cookies = append(cookies, binding.name+"="+text)
			}
		}
		return nil
	}
	for _, binding := range o.bindings {
		if err := place(binding, arguments.values[binding.key]); err != nil {
			return nil, err
		}
	}
	for _, each := range o.credentials(caller.credentials) {
		secret := caller.credentials[each.scheme]
		if each.prefix == "Basic " {
			secret = base64.StdEncoding.EncodeToString([]byte(secret))
		}
		if err := place(httpBinding{where: each.where, name: each.name}, each.prefix+secret); err != nil {
			return nil, err
		}
	}
	if o.accept != "" {
		header.Set("Accept", o.accept)
	}
	if cookies != nil {
		header.Set("Cookie", strings.Join(append(header["Cookie"], cookies...), "; "))
	}
	body, err := o.requestBody(arguments, header)
	if err != nil {
		return nil, &RefusedError{"body", err.Error()}
	}
	request, err := http.NewRequestWithContext(ctx, o.verb, o.target(caller.baseURL, inPath, query), body)
	if err != nil {
		return nil, &TransportError{err}
	}
	request.Header = header
	return request, nil
}

// credentials returns the first set that the caller has given whole.
func (o *httpOperation) credentials(given map[string]string) []httpCredential {
	isMissing := func(each httpCredential) bool { return given[each.scheme] == "" }
	for _, option := range o.auth {
		if !slices.ContainsFunc(option, isMissing) {
			return option
		}
	}
	return nil
}

func (o *httpOperation) target(baseURL string, inPath map[string]string, query []string) string {
	if baseURL == "" {
		baseURL = o.address
	}
	address := append(make([]byte, 0, 256), baseURL...)
	for _, pieces := range o.segments {
		address = append(address, '/')
		for index, piece := range pieces {
			if index%2 == 0 {
				address = append(address, piece...)
			} else {
				address = append(address, inPath[piece]...)
			}
		}
	}
	separator := byte('?')
	for _, pair := range query {
		address, separator = append(append(address, separator), pair...), '&'
	}
	return string(address)
}

func (o *httpOperation) requestBody(arguments *jsonObject, header http.Header) (io.Reader, error) {
	if len(o.bodyKeys) == 0 {
		return nil, nil
	}
	body, present := arguments.values[o.bodyKeys[0]]
	if o.spread {
		for _, binding := range o.bindings {
			arguments = arguments.without(binding.key)
		}
		body = arguments
	} else if !present {
		return nil, nil
	}
	data, contentType, err := encodeBody(body, o.requestIsText)
	header.Set("Content-Type", contentType)
	return bytes.NewReader(data), err
}

// spell returns the text to send under the binding's name, once for each time that it is sent.
func (b *httpBinding) spell(saved any) ([]string, error) {
	if saved == nil {
		return nil, nil
	}
	values, isList := saved.([]any)
	if !isList {
		values = []any{saved}
	} else if len(values) == 0 && (!b.required || b.where == "path") {
		return nil, errors.New("an empty list would be left out")
	}
	texts := make([]string, len(values))
	for index, value := range values {
		text, isText := value.(string)
		if !isText {
			data, _ := json.Marshal(value) // It was saved, so it has a JSON form.
			text = string(data)
		}
		if err := b.refuse(text); err != nil {
			return nil, err
		}
		if b.where == "path" || b.where == "query" {
			text = percentEncode(text)
		}
		texts[index] = text
	}
	if b.where == "path" && len(texts) == 1 && (texts[0] == "" || texts[0] == "." || texts[0] == "..") {
		return nil, errors.New(`a value in a path cannot be empty, "." or ".."`)
	}
	if len(texts) > 1 && !b.explode {
		return []string{strings.Join(texts, ",")}, nil
	}
	return texts, nil
}

func (b *httpBinding) refuse(text string) error {
	unprintable := func(r rune) bool { return r < ' ' || r > '~' }
	switch {
	case b.list && !b.explode && (text == "" || strings.Contains(text, ",")):
		return errors.New("an element of a joined list cannot be empty or hold a comma")
	case b.where == "header" && (strings.ContainsFunc(text, unprintable) || strings.Trim(text, " ") != text):
		return errors.New("a header holds printable ASCII, with no space at either end")
	case b.where == "header" && text == "" && (strings.EqualFold(b.name, "user-agent") || strings.EqualFold(b.name, "accept-encoding")):
		return errors.New("net/http would drop or replace this header")
	case b.where == "cookie" && (strings.ContainsFunc(text, unprintable) || strings.ContainsAny(text, ` ",;\`)):
		return errors.New("a cookie holds printable ASCII, with no space, quote, comma, semicolon or backslash")
	}
	return nil
}

func percentEncode(text string) string {
	return strings.ReplaceAll(url.QueryEscape(text), "+", "%20")
}
