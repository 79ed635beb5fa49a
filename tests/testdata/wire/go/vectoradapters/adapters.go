package vectoradapters

import (
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"time"
)

func get(url string, path any) {
	if connection, err := net.Dial("tcp", strings.TrimPrefix(url, "http://")); err == nil {
		defer connection.Close()
		fmt.Fprintf(connection, "GET %s HTTP/1.0\r\n\r\n", path)
		_, _ = io.ReadAll(connection)
	}
}

func send(input any, ctx Context) (any, error) {
	for _, path := range input.(map[string]any)["now"].([]any) {
		get(ctx.ServerURL, path)
	}
	for _, path := range input.(map[string]any)["later"].([]any) {
		go func(path any) {
			time.Sleep(200 * time.Millisecond)
			get(ctx.ServerURL, path)
		}(path)
	}
	return "sent", nil
}

func count(_ any, ctx Context) (any, error) {
	before, _ := ctx.State["count"].(int)
	ctx.State["count"] = before + 1
	return before + 1, nil
}

func sequence(input any) func(func(map[string]int, error) bool) {
	return func(yield func(map[string]int, error) bool) {
		item := map[string]int{}
		for item["n"] = 1; item["n"] <= int(input.(map[string]any)["last"].(float64)); item["n"]++ {
			yield(item, nil)
		}
		if input.(map[string]any)["fails"].(bool) {
			yield(nil, errors.New("cut short"))
		}
	}
}

func channel(input any, _ Context) (any, error) {
	items := make(chan any)
	go func() {
		defer close(items)
		sequence(input)(func(item map[string]int, err error) bool {
			if err != nil {
				items <- err
			} else {
				items <- map[string]int{"n": item["n"]}
			}
			return true
		})
	}()
	return items, nil
}

var VectorAdapters = map[string]Adapter{
	"send":       {Invoke: send},
	"count":      {Invoke: count},
	"items":      {Invoke: func(input any, _ Context) (any, error) { return sequence(input), nil }},
	"itemsLater": {Invoke: channel},
}
