package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strconv"
	"strings"
	"sync"
)

type vectorRegistry struct {
	adapters     map[string]vectorAdapter
	waivers      map[string]string
	doubles      map[string]any
	capabilities map[string]func(vectorContext) bool
}

// vectorMessage has the members of everything that the judge sends.
type vectorMessage struct {
	Type, Key, Contract, Operation, BaseDir string
	Cases                                   []vectorCase
	Value                                   any
	Fault                                   *string
	Tests                                   []string
	Outcome, Reason                         string
}

type vectorCase struct {
	Seq    int64
	Input  any
	Vector map[string]any
}

// vectorHarness calls the adapter on behalf of the judge, which makes every decision.
type vectorHarness struct {
	vectorRegistry
	requests *json.Decoder
	answers  io.Writer
	endTurn  func()

	// An adapter may call ResolveInput from any goroutine, so turn guards the streams.
	turn     sync.Mutex
	answered int64
}

// newVectorHarness says hello. It calls endTurn before that, and before each answer.
func newVectorHarness(requests io.Reader, answers io.Writer, endTurn func()) *vectorHarness {
	h := &vectorHarness{vectorRegistry: loadVectorRegistry(), answers: answers, endTurn: endTurn}
	h.requests = json.NewDecoder(bufio.NewReaderSize(requests, 1<<16))
	h.requests.UseNumber()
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
	h.send(map[string]any{
		"type":         "hello",
		"protocol":     1,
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
func (h *vectorHarness) send(message map[string]any) {
	_ = json.NewEncoder(h.answers).Encode(message)
}

// serve answers batches, and returns the first other message.
func (h *vectorHarness) serve() (*vectorMessage, error) {
	for {
		message := new(vectorMessage)
		if err := h.requests.Decode(message); err != nil {
			return nil, err
		}
		if message.Type != "invoke" && message.Type != "probe" {
			return message, nil
		}
		// runtime.Goexit cannot be stopped, so a new goroutine takes over the rest of the batch.
		for next := 0; next < len(message.Cases); {
			ended := make(chan struct{})
			go func() {
				defer close(ended)
				for next < len(message.Cases) {
					next++
					h.answer(message, &message.Cases[next-1])
				}
			}()
			<-ended
		}
	}
}

// answer writes exactly one answer, however the adapter ends.
func (h *vectorHarness) answer(batch *vectorMessage, each *vectorCase) {
	var members []byte
	defer func() {
		if cause := recover(); members == nil {
			members = vectorText("fault", vectorFault(cause))
		}
		line := strconv.AppendInt(append(make([]byte, 0, len(members)+32), `{"seq":`...), each.Seq, 10)
		line = append(append(append(line, ','), members...), "}\n"...)
		h.turn.Lock()
		defer h.turn.Unlock()
		h.answered = each.Seq
		h.endTurn()
		_, _ = h.answers.Write(line)
	}()
	members = h.observe(batch, each)
}

// observe returns the members of an answer, and panics on a fault.
func (h *vectorHarness) observe(batch *vectorMessage, each *vectorCase) []byte {
	vectorNumbers(each.Vector)
	ctx := vectorContext{
		Contract:     batch.Contract,
		Operation:    batch.Operation,
		Vector:       each.Vector,
		Doubles:      h.doubles,
		BaseDir:      batch.BaseDir,
		ResolveInput: func(value any) (any, error) { return h.resolve(each.Seq, value) },
	}
	ctx.Provider, _ = each.Vector["provider"].(string)
	ctx.TargetAPI, _ = each.Vector["targetApi"].(string)
	if batch.Type == "probe" {
		return vectorAppend([]byte(`"value":`), h.capabilities[batch.Key](ctx))
	}

	adapter, members := h.adapters[batch.Key], []byte(`"value":`)
	observed, err := adapter.Invoke(vectorNumbers(each.Input), ctx)
	if err != nil {
		observed = vectorPayload(err)
		members = append(vectorText("detail", fmt.Sprintf("%T: %+v", err, err)), `,"error":`...)
	}
	if adapter.Normalize != nil {
		observed = adapter.Normalize(observed, ctx)
	}
	return vectorAppend(members, observed)
}

func (h *vectorHarness) resolve(seq int64, value any) (any, error) {
	request := append(vectorAppend([]byte(`{"type":"resolve","value":`), value), "}\n"...)
	h.turn.Lock()
	defer h.turn.Unlock()
	if seq <= h.answered {
		panic(vectorRefusal("ResolveInput was called after its vector had ended"))
	}
	_, _ = h.answers.Write(request)
	var reply vectorMessage
	if err := h.requests.Decode(&reply); err != nil {
		return nil, err
	}
	if reply.Fault != nil {
		return nil, errors.New(*reply.Fault)
	}
	return vectorNumbers(reply.Value), nil
}

// vectorPayload returns what an error is observed as. It panics if the error stands for a bug.
func vectorPayload(err error) any {
	var carrier interface{ TypraVector() any }
	if errors.As(err, &carrier) {
		if payload := carrier.TypraVector(); payload != nil {
			return payload
		}
	}
	var recovered runtime.Error
	if errors.As(err, &recovered) || errors.Is(err, errors.ErrUnsupported) {
		panic(vectorRefusal("the adapter returned a bug as its error: " + err.Error()))
	}
	return map[string]any{"message": err.Error()}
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

// vectorText returns one member whose value is text for people.
func vectorText(key, text string) []byte {
	quoted, _ := json.Marshal(text)
	return append([]byte(`"`+key+`":`), quoted...)
}
