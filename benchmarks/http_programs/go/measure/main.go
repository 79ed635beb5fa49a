package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"strconv"
	"syscall"

	"example.com/api/contracts"
)

var (
	url       = os.Args[1]
	rounds, _ = strconv.Atoi(os.Args[2])
	calls, _  = strconv.Atoi(os.Args[3])
	client    = contracts.NewRenderAPIClient(url, http.DefaultClient)
)

// byHand has plain structs, since the generated ones bring their own JSON methods.
func byHand() (string, error) {
	body, err := json.Marshal(struct {
		Prompt string `json:"prompt"`
	}{"Hi"})
	if err != nil {
		return "", err
	}
	request, err := http.NewRequest("POST", url+"/renders", bytes.NewReader(body))
	if err != nil {
		return "", err
	}
	request.Header.Set("Request-Id", "r")
	request.Header.Set("Cookie", "session=s")
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	if body, err = io.ReadAll(response.Body); err != nil {
		return "", err
	} else if response.StatusCode != 201 {
		return "", errors.New(response.Status)
	}
	var result struct {
		Text string `json:"text"`
	}
	err = json.Unmarshal(body, &result)
	return result.Text, err
}

func generated() (string, error) {
	result, err := client.Create("r", "s", contracts.RenderRequest{Prompt: "Hi"})
	return result.Text, err
}

func cpuSeconds() float64 {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		log.Fatal(err)
	}
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}

func cost(call func() (string, error)) float64 {
	started := cpuSeconds()
	for n := 0; n < calls; n++ {
		if text, err := call(); err != nil || text != "Hi" {
			log.Fatal(text, err)
		}
	}
	return cpuSeconds() - started
}

func main() {
	for round := 0; round < rounds; round++ {
		fmt.Println(cost(byHand), cost(generated))
	}
}
