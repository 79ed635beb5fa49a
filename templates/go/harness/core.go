type vectorRegistry struct {
	adapters     map[string]vectorAdapter
	waivers      map[string]string
	doubles      map[string]any
	capabilities map[string]func(vectorContext) bool
}

// vectorMessage is an object that the judge sent.
type vectorMessage map[string]any

func (m vectorMessage) text(key string) string {
	text, _ := m[key].(string)
	return text
}

// vectorHarness calls the adapter on behalf of the judge, which makes every decision.
type vectorHarness struct {
	vectorRegistry
	requests *bufio.Reader
	answers  io.Writer
	endTurn  func()
	line     []byte
	state    map[string]any

	// An adapter may call ResolveInput from any goroutine, so turn guards the streams.
	turn     sync.Mutex
	answered int64
}

// newVectorHarness says hello. It calls endTurn before that, and before each answer.
func newVectorHarness(requests io.Reader, answers io.Writer, endTurn func()) *vectorHarness {
	h := &vectorHarness{vectorRegistry: loadVectorRegistry(), answers: answers, endTurn: endTurn}
	h.requests = bufio.NewReaderSize(requests, 1<<16)
	var adapters, capabilities []string
	for key, adapter := range h.adapters {
		if adapter.Invoke != nil {
			adapters = append(adapters, key)
		}
	}
	for token := range h.capabilities {
		capabilities = append(capabilities, token)
	}
	endTurn()
	h.send(vectorMessage{
		"type":         "hello",
		"protocol":     2,
		"language":     "go",
		"adapters":     adapters,
		"waivers":      h.waivers,
		"capabilities": capabilities,
		"hints": map[string]string{
			"adapter": "<key>: {Invoke: func(input any, ctx VectorContext) (any, error) { ... }},",
			"waiver":  `<key>: "why, and a link to the issue",`,
		},
	})
	return h
}

// send writes one message. If the judge is gone, the next read says so.
func (h *vectorHarness) send(message vectorMessage) {
	_ = json.NewEncoder(h.answers).Encode(message)
}

func (h *vectorHarness) receive() (vectorMessage, error) {
	line, err := h.requests.ReadString('\n')
	if err != nil {
		return nil, err
	}
	message, err := parseVectorMessage(line, false)
	if message.text("type") == "invoke" && h.adapters[message.text("key")].KeepIntegers {
		return parseVectorMessage(line, true)
	}
	return message, err
}

// serve answers batches, and returns the first other message.
func (h *vectorHarness) serve() (vectorMessage, error) {
	for {
		message, err := h.receive()
		if kind := message.text("type"); kind != "invoke" && kind != "probe" {
			return message, err
		}
		env, _ := message["env"].(map[string]any)
		for name, value := range env {
			_ = os.Setenv(name, value.(string))
		}
		// runtime.Goexit cannot be stopped, so a new goroutine takes over the rest of the batch.
		for cases := message["cases"].([]any); len(cases) > 0; {
			ended := make(chan struct{})
			go func() {
				defer close(ended)
				for len(cases) > 0 {
					each := cases[0].(map[string]any)
					cases[0], cases = nil, cases[1:]
					h.answer(message, each)
				}
			}()
			<-ended
		}
	}
}

// answer writes exactly one answer, however the adapter ends.
func (h *vectorHarness) answer(batch, each vectorMessage) {
	seq, isInteger := each["seq"].(int64)
	if !isInteger {
		seq = int64(each["seq"].(float64))
	}
	head := append(strconv.AppendInt(append(h.line[:0], `{"seq":`...), seq, 10), ',')
	var line []byte
	defer func() {
		if cause := recover(); line == nil {
			line = vectorText(head, "fault", vectorFault(cause))
		}
		h.turn.Lock()
		defer h.turn.Unlock()
		h.answered, h.line = seq, append(line, "}\n"...)
		h.endTurn()
		_, _ = h.answers.Write(h.line)
	}()
	line = h.observe(head, batch, each["input"], h.context(seq, batch, each))
}

func (h *vectorHarness) context(seq int64, batch, each vectorMessage) vectorContext {
	vector := vectorMessage(each["vector"].(map[string]any))
	keepIntegers := batch.text("type") == "invoke" && h.adapters[batch.text("key")].KeepIntegers
	if each["keepState"] != true || h.state == nil {
		h.state = map[string]any{}
	}
	return vectorContext{
		Contract:     batch.text("contract"),
		Operation:    batch.text("operation"),
		Vector:       vector,
		Provider:     vector.text("provider"),
		TargetAPI:    vector.text("targetApi"),
		Doubles:      h.doubles,
		BaseDir:      batch.text("baseDir"),
		ResolveInput: func(value any) (any, error) { return h.resolve(seq, value, keepIntegers) },
		State:        h.state,
		ServerURL:    os.Getenv("VECTOR_CONFORMANCE_SERVER_URL"),
	}
}

// observe appends the members of an answer, and panics on a fault.
func (h *vectorHarness) observe(line []byte, batch vectorMessage, input any, ctx vectorContext) []byte {
	if batch.text("type") == "probe" {
		return vectorAppend(append(line, `"value":`...), h.capabilities[batch.text("key")](ctx))
	}
	adapter, outcome := h.adapters[batch.text("key")], `"value":`
	normalize, keep := adapter.Normalize, func(item any) any { return item }
	if normalize == nil {
		normalize = func(observed any, _ vectorContext) any { return observed }
		// A producer may reuse one object.
		keep = func(item any) any { return json.RawMessage(vectorAppendKept(nil, item, adapter.KeepIntegers)) }
	}
	observed, err := adapter.Invoke(input, ctx)
	if err == nil {
		var items []any
		if items, err = vectorDrain(observed, keep); err != nil && len(items) > 0 {
			line = append(line, `"items":`...)
			line = append(vectorAppendKept(line, normalize(items, ctx), adapter.KeepIntegers), ',')
		} else if items != nil {
			observed = items
		}
	}
	if err != nil {
		observed, outcome = vectorPayload(err), `,"error":`
		if observed == nil {
			observed = map[string]any{"message": err.Error()}
			raised, _ := json.Marshal(vectorRaised(err))
			line = fmt.Appendf(line, `"raised":%s,`, raised)
		}
		line = vectorText(line, "detail", fmt.Sprintf("%T: %+v", err, err))
	}
	return vectorAppendKept(append(line, outcome...), normalize(observed, ctx), adapter.KeepIntegers)
}

func (h *vectorHarness) resolve(seq int64, value any, keepIntegers bool) (any, error) {
	request := vectorAppendKept([]byte(`{"type":"resolve","value":`), value, keepIntegers)
	h.turn.Lock()
	defer h.turn.Unlock()
	if seq <= h.answered {
		panic(vectorRefusal("ResolveInput was called after its vector had ended"))
	}
	_, _ = h.answers.Write(append(request, "}\n"...))
	line, err := h.requests.ReadString('\n')
	if err != nil {
		return nil, err
	}
	reply, err := parseVectorMessage(line, keepIntegers)
	if _, failed := reply["fault"]; failed {
		err = errors.New(reply.text("fault"))
	}
	return reply["value"], err
}

// vectorPayload returns an error's payload, or nil.
func vectorPayload(err error) any {
	var carrier interface{ TypraVector() any }
	if errors.As(err, &carrier) {
		return carrier.TypraVector()
	}
	return nil
}

// vectorRaised describes an error, and then all that it wraps.
func vectorRaised(err error) []map[string]string {
	if err == nil {
		return nil
	}
	kind := reflect.TypeOf(err)
	if kind.Kind() == reflect.Pointer {
		kind = kind.Elem()
	}
	raised := []map[string]string{{"class": kind.PkgPath() + "." + kind.Name()}}
	// This one is a value, and has no type of its own.
	if errors.Is(err, errors.ErrUnsupported) {
		raised = append(raised, map[string]string{"class": "errors.ErrUnsupported"})
	}
	switch wrapper := err.(type) {
	case interface{ Unwrap() error }:
		raised = append(raised, vectorRaised(wrapper.Unwrap())...)
	case interface{ Unwrap() []error }:
		for _, member := range wrapper.Unwrap() {
			raised = append(raised, vectorRaised(member)...)
		}
	}
	return raised
}

// awaitVectorGoroutines gives those that an adapter left behind a second in which to panic.
func awaitVectorGoroutines(own int) {
	deadline := time.Now().Add(time.Second)
	for runtime.NumGoroutine() > own && time.Now().Before(deadline) {
		time.Sleep(time.Millisecond)
	}
}

// vectorRefusal is a fault that the harness itself finds. It needs no stack trace.
type vectorRefusal string

// vectorFault describes what a deferred call recovered, and where it happened.
func vectorFault(cause any) string {
	if refusal, ok := cause.(vectorRefusal); ok {
		return string(refusal)
	}
	text := fmt.Sprintf("panic: %v", cause)
	if cause == nil {
		text = "the adapter called runtime.Goexit or panic(nil)"
	}
	var callers [10]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(4, callers[:])])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if strings.HasSuffix(frame.Function, "(*vectorHarness).observe") {
			break
		}
		text += fmt.Sprintf("\n  %s\n    %s:%d", frame.Function, frame.File, frame.Line)
	}
	return text
}

// vectorText appends a member whose value is text for people.
func vectorText(line []byte, key, text string) []byte {
	quoted, _ := json.Marshal(text)
	return fmt.Appendf(line, "%q:%s", key, quoted)
}
