# axe-core is embedded as its makers publish it. To update it, change the version and run make axe.
AXE_VERSION := 4.14.1

.PHONY: axe
axe:
	npm pack --silent axe-core@$(AXE_VERSION)
	tar -xzf axe-core-$(AXE_VERSION).tgz -C internal/audit/axe --strip-components 1 package/axe.min.js package/LICENSE package/LICENSE-3RD-PARTY.txt
	rm axe-core-$(AXE_VERSION).tgz
