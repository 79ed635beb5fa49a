package vectoradapters

import (
	"fmt"
	"math"
	"os"
	"sort"
	"syscall"
	"time"
)

var tenth = 0.1 // Constants would be added exactly.

var native = map[string]any{
	"float-one":     1.0,
	"negative-zero": math.Copysign(0, -1),
	"nan":           math.NaN(),
	"infinity":      math.Inf(1),
	"nothing":       nil,
	"true":          true,
	"float-2-53":    float64(1 << 53),
	"float-1e21":    1e21,
	"large-double":  1.2345678901234567e19,
	"sum":           tenth + 0.2,
}

type failure struct {
	message string
	payload any
}

func (f failure) Error() string    { return f.message }
func (f failure) TypraVector() any { return f.payload }

func echo(input any, _ VectorContext) (any, error) { return input, nil }

func makeNative(input any, _ VectorContext) (any, error) { return native[input.(string)], nil }

func raise(input any, _ VectorContext) (any, error) {
	members := input.(map[string]any)
	return nil, fmt.Errorf("%w", failure{members["message"].(string), members["payload"]})
}

func sorted(observed any, _ VectorContext) any {
	numbers := observed.([]any)
	sort.Slice(numbers, func(i, j int) bool { return numbers[i].(float64) < numbers[j].(float64) })
	return numbers
}

func messageAsCode(observed any, _ VectorContext) any {
	return map[string]any{"code": observed.(map[string]any)["message"]}
}

func context(_ any, ctx VectorContext) (any, error) {
	return map[string]any{
		"contract":  ctx.Contract,
		"operation": ctx.Operation,
		"provider":  ctx.Provider,
		"targetApi": ctx.TargetAPI,
		"doubles":   ctx.Doubles,
		"name":      ctx.Vector["name"],
		"extra":     ctx.Vector["extra"],
	}, nil
}

func resolve(input any, ctx VectorContext) (any, error) {
	return ctx.ResolveInput(map[string]any{"$file": input})
}

func tamper(input any, ctx VectorContext) (any, error) {
	ctx.Vector["expected"] = input
	return input, nil
}

func noisy(input any, _ VectorContext) (any, error) {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		fmt.Fprint(stream, "{\"seq\":1,\"value\":2}\n{\"seq\":")
	}
	return input, nil
}

func misbehave(input any, _ VectorContext) (any, error) {
	switch input {
	case "exit-zero":
		os.Exit(0)
	case "abort":
		_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
	case "hang":
		time.Sleep(time.Hour)
	case "null-dereference":
		var nothing *failure
		return nothing.message, nil
	}
	return input, nil
}

func Adapters() map[string]VectorAdapter {
	return map[string]VectorAdapter{
		"Probe.echo":            {Invoke: echo},
		"Probe.syncEcho":        {Invoke: echo},
		"Probe.make":            {Invoke: makeNative},
		"Probe.raise":           {Invoke: raise},
		"Probe.later":           {Invoke: echo},
		"Probe.syncLater":       {Invoke: echo},
		"Probe.raiseLater":      {Invoke: raise},
		"Probe.sorted":          {Invoke: echo, Normalize: sorted},
		"Probe.raiseNormalized": {Invoke: raise, Normalize: messageAsCode},
		"Probe.context":         {Invoke: context},
		"Probe.resolve":         {Invoke: resolve},
		"Probe.tamper":          {Invoke: tamper},
		"Probe.noisy":           {Invoke: noisy},
		"Fault.misbehave":       {Invoke: misbehave},
		"Fault.badNormalizer":   {Invoke: echo, Normalize: func(any, Context) any { panic("boom") }},
	}
}

func Doubles() map[string]any { return map[string]any{"clock": 0} }

var VectorCapabilities = map[string]func(Context) bool{
	"probe:on":     func(Context) bool { return true },
	"probe:off-a":  func(Context) bool { return false },
	"probe:off-z":  func(Context) bool { return false },
	"probe:raises": func(Context) bool { panic("boom") },
}

func Waivers() map[string]string {
	return map[string]string{
		"Probe.unimplemented":                  "not yet",
		"Probe.echo:waived-and-failing":        "known gap",
		"Probe.echo:waived-but-passing":        "known gap",
		"Probe.echo:waived-and-unavailable":    "known gap",
		"Probe.echo:waived-with-unknown-token": "known gap",
		"Fault.misbehave:waived-abort":         "known crash",
	}
}
