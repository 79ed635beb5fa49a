module example.com/utils

go 1.22
