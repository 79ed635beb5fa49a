module example.com/typespec

go 1.21
