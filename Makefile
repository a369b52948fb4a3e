# Needs Go and make. Everything else is fetched on first use: Chromium, npm and Python with apt, where there is one.

.DEFAULT_GOAL := build
.PHONY: build demo test unit lint lint-go lint-js lint-workflows browser runtimes clean

GOLANGCI_LINT_VERSION := 2.12.2
ACTIONLINT_VERSION := 1.7.12

# $(call tool,name,version) is the program on PATH if it has that version, else our own copy.
tool = $(or $(shell $(1) --version 2>/dev/null | grep -qwF -e $(2) -e v$(2) && command -v $(1)),.tools/$(2)/$(1))
GOLANGCI_LINT := $(call tool,golangci-lint,$(GOLANGCI_LINT_VERSION))
ACTIONLINT := $(call tool,actionlint,$(ACTIONLINT_VERSION))

SYSTEM_PATH := $(PATH)
export PATH := $(CURDIR)/.tools/bin:$(PATH)

STAMP = $(if $(VERSION),-X $(shell go list -m)/internal/version.stamped=$(VERSION))

build:
	go build -ldflags '$(STAMP)' -o bin/ .

demo: build browser
	bin/autoqa demo

test: runtimes lint unit

# Each package's tests start a browser of their own, so few run at once.
unit: browser
	go test -p 2 -timeout 15m ./...

lint: lint-go lint-js lint-workflows

lint-go: $(GOLANGCI_LINT)
	$(GOLANGCI_LINT) run --allow-parallel-runners
	GOOS=windows go build ./...

lint-js: node_modules/.package-lock.json .tools/bin/node
	node_modules/.bin/eslint --max-warnings 0 .
	node_modules/.bin/tsc

lint-workflows: $(ACTIONLINT)
	$(ACTIONLINT) .github/workflows/*.yml examples/*.yml

browser runtimes:
	@sh make/setup.sh $@

clean:
	rm -rf bin dist .tools node_modules autoqa-demo autoqa-report

.tools/%/golangci-lint:
	GOBIN='$(CURDIR)/$(@D)' go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$*

.tools/%/actionlint:
	GOBIN='$(CURDIR)/$(@D)' go install github.com/rhysd/actionlint/cmd/actionlint@v$*

node_modules/.package-lock.json: package.json package-lock.json | runtimes
	PATH='$(SYSTEM_PATH)' npm ci --ignore-scripts --no-audit --no-fund --loglevel=error

-include make/*.mk
