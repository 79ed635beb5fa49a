module example.com/suites

go 1.21

require (
	github.com/cbroglie/mustache v1.4.2
	github.com/package-url/packageurl-go v0.1.7
)
