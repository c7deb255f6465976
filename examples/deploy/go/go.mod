module encode

go 1.19
