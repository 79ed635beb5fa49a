package vectoradapters

import "example.com/releases/versions"

func Adapters() map[string]VectorAdapter {
	return map[string]VectorAdapter{
		"Versions.compare": {Invoke: compare},
		"Versions.latest":  {Invoke: latest},
	}
}

func compare(input any, _ VectorContext) (any, error) {
	in := input.(map[string]any)
	return versions.Compare(in["a"].(string), in["b"].(string))
}

func latest(input any, _ VectorContext) (any, error) {
	var all []string
	for _, version := range input.(map[string]any)["versions"].([]any) {
		all = append(all, version.(string))
	}
	return versions.Latest(all)
}
