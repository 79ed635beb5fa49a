func main() {
	// With a heap of a few megabytes, the collector would run all the time. These pages stay unused.
	defer runtime.KeepAlive(make([]byte, 16<<20))
	if err := serveJudge(); !errors.Is(err, io.EOF) {
		fmt.Fprintln(os.Stderr, "The harness lost the judge:", err)
		os.Exit(1)
	}
	awaitVectorGoroutines(1)
}

// serveJudge answers the judge that started this process, until it has no more to say.
func serveJudge() error {
	requests, err := os.Open(os.Getenv("VECTOR_CONFORMANCE_REQUESTS"))
	if err != nil {
		return err
	}
	answers, err := os.OpenFile(os.Getenv("VECTOR_CONFORMANCE_ANSWERS"), os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	output, marker := os.Stdout, []byte("\x1e\x04")
	harness := newVectorHarness(requests, answers, func() { _, _ = output.Write(marker) })
	for err == nil {
		_, err = harness.serve()
	}
	return err
}
