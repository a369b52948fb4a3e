.PHONY: bench

# BENCH takes the flags that bench/README.md lists: make bench BENCH='-apps todomvc -sizes 40'
bench: build browser node_modules/.package-lock.json
	@go run ./bench $(BENCH)
