package vectoradapters

import stduritemplate "github.com/std-uritemplate/std-uritemplate/go/v2"

func expand(input any, _ VectorContext) (any, error) {
	members := input.(map[string]any)
	return stduritemplate.Expand(members["template"].(string), members["variables"].(map[string]any))
}

func Adapters() map[string]VectorAdapter {
	return map[string]VectorAdapter{"UriTemplate.expand": {Invoke: expand}}
}
