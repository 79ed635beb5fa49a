module example.com/uritemplates

go 1.21

require github.com/std-uritemplate/std-uritemplate/go/v2 v2.0.13
