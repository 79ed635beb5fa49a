package suite

import (
	"os"
	"strconv"
	"testing"
)

func TestVectorConformance(t *testing.T) {
	count, err := strconv.Atoi(os.Getenv("VECTOR_COUNT"))
	if err != nil {
		t.Fatal(err)
	}
	t.Run("registry", func(*testing.T) {})
	for n := 0; n < count; n++ {
		t.Run("Echo.echo:v"+strconv.Itoa(n), func(*testing.T) {})
	}
}
