package suite

import (
	"encoding/json"
	"os"
	"reflect"
	"testing"
)

func echo(input any) any { return input }

func TestVectorConformance(t *testing.T) {
	var file struct {
		Operations map[string]struct {
			Vectors []struct {
				Name            string
				Input, Expected any
			}
		}
	}
	text, err := os.ReadFile(os.Getenv("VECTOR_FILE"))
	if err == nil {
		err = json.Unmarshal(text, &file)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, vector := range file.Operations["echo"].Vectors {
		t.Run("Echo.echo:"+vector.Name, func(t *testing.T) {
			if observed := echo(vector.Input); !reflect.DeepEqual(observed, vector.Expected) {
				t.Errorf("got %v, want %v", observed, vector.Expected)
			}
		})
	}
}
