package vectoradapters

import (
	"github.com/cbroglie/mustache"
	packageurl "github.com/package-url/packageurl-go"
)

func texts(value any) map[string]string {
	members, _ := value.(map[string]any)
	result := map[string]string{}
	for key, member := range members {
		result[key], _ = member.(string)
	}
	return result
}

func render(input any, _ VectorContext) (any, error) {
	members := input.(map[string]any)
	partials := &mustache.StaticProvider{Partials: texts(members["partials"])}
	return mustache.RenderPartials(members["template"].(string), partials, members["data"])
}

func parse(input any, _ VectorContext) (any, error) {
	purl, err := packageurl.FromString(input.(string))
	parts := map[string]any{
		"type": purl.Type, "namespace": purl.Namespace, "name": purl.Name,
		"version": purl.Version, "qualifiers": nil, "subpath": purl.Subpath,
	}
	for key, part := range parts {
		if part == "" {
			parts[key] = nil
		}
	}
	if len(purl.Qualifiers) > 0 {
		parts["qualifiers"] = purl.Qualifiers.Map()
	}
	return parts, err
}

func build(input any, _ VectorContext) (any, error) {
	parts := texts(input)
	qualifiers := packageurl.QualifiersFromMap(texts(input.(map[string]any)["qualifiers"]))
	purl := packageurl.NewPackageURL(
		parts["type"], parts["namespace"], parts["name"], parts["version"], qualifiers, parts["subpath"])
	err := purl.Normalize()
	return purl.ToString(), err
}

func validate(input any, _ VectorContext) (any, error) {
	purl, err := packageurl.FromString(input.(string))
	return purl.ToString(), err
}

func Adapters() map[string]VectorAdapter {
	return map[string]VectorAdapter{
		"Mustache.render": {Invoke: render, KeepIntegers: true},
		"Purl.parse":      {Invoke: parse},
		"Purl.build":      {Invoke: build},
		"Purl.validate":   {Invoke: validate},
	}
}
