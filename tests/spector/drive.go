// Makes the calls in calls.json, and writes outcomes.json. The test writes packages.go.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
)

type entry func(address string, secrets map[string]string, key string, input any) (any, error)

type call struct {
	Package, Address, Key string
	Credentials           map[string]string
	Input                 any
}

func outcome(each call) (found map[string]any) {
	defer func() {
		if fault := recover(); fault != nil {
			found = map[string]any{"error": nil, "message": fmt.Sprint(fault)}
		}
	}()
	result, err := packages[each.Package](each.Address, each.Credentials, each.Key, each.Input)
	if err == nil {
		return map[string]any{"result": result}
	}
	var seen any
	if observed, ok := err.(interface{ TypraVector() any }); ok {
		seen = observed.TypraVector()
	}
	return map[string]any{"error": seen, "message": err.Error()}
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func main() {
	data, err := os.ReadFile("calls.json")
	check(err)
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var calls []call
	check(decoder.Decode(&calls))
	var outcomes []any
	for _, each := range calls {
		outcomes = append(outcomes, outcome(each))
	}
	data, err = json.Marshal(outcomes)
	check(err)
	check(os.WriteFile("outcomes.json", data, 0o600))
}
