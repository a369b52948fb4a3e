# The tests of email steps run against the real program, built once from its source.

MAILPIT_VERSION := 1.30.1
export MAILPIT ?= $(CURDIR)/.tools/$(MAILPIT_VERSION)/mailpit

unit: $(MAILPIT)

$(CURDIR)/.tools/%/mailpit:
	GOBIN='$(@D)' go install github.com/axllent/mailpit@v$*
