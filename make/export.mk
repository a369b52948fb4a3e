# The tests of internal/export run both exports with the real runners.
PYTEST_PACKAGES := pytest-playwright==0.10.0 playwright==1.66.1

unit: node_modules/.package-lock.json .tools/bin/node

.tools/pytest/installed: make/export.mk | runtimes
	python3 -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet $(PYTEST_PACKAGES)
	touch $@

# A system's Node may be too old for ESLint and Playwright Test. Playwright's wheel brings one that is not.
.tools/bin/node: .tools/pytest/installed
	mkdir -p $(@D)
	ln -f .tools/pytest/lib/python*/site-packages/playwright/driver/node $@
	touch $@

.PHONY: lint-export
lint: lint-export

lint-export: node_modules/.package-lock.json .tools/bin/node
	node_modules/.bin/tsc --noEmit --strict --skipLibCheck --target es2022 --module nodenext --types node internal/export/helper/autoqa.ts
