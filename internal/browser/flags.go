package browser

import (
	"maps"
	"slices"
	"strings"
)

var commonFlags = []string{
	"--remote-debugging-pipe", "--no-startup-window", "--no-first-run", "--no-default-browser-check",
	"--enable-automation", "--password-store=basic", "--use-mock-keychain", "--disable-dev-shm-usage",

	// The browser sends nothing of its own.
	"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-breakpad",
	"--disable-client-side-phishing-detection", "--disable-domain-reliability", "--metrics-recording-only",
	"--disable-default-apps", "--disable-extensions", "--disable-component-extensions-with-background-pages",
	"--disable-field-trial-config", "--disable-search-engine-choice-screen",

	// All frames of a tab share one process, and so one protocol session.
	"--disable-site-isolation-trials",

	// Every tab runs as if it were in front, and takes input from its first moment.
	"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding",
	"--disable-ipc-flooding-protection", "--disable-hang-monitor", "--allow-pre-commit-input",
	"--disable-popup-blocking", "--disable-prompt-on-repost", "--disable-back-forward-cache",

	// A screenshot does not wait for spare frames to be drawn.
	"--enable-features=CDPScreenshotNewSurface",

	// Pages look the same on every machine.
	"--lang=en-US", "--accept-lang=en-US", "--force-color-profile=srgb", "--disable-smooth-scrolling",
}

var headlessFlags = []string{
	"--headless", "--hide-scrollbars", "--mute-audio", "--enable-unsafe-swiftshader",
	// Without a screen, Chromium tells pages that there is no mouse.
	"--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
}

var disabledFeatures = []string{
	// These split a tab over processes, or rebuild its frames at each navigation.
	"IsolateOrigins", "IsolateSandboxedIframes", "OriginKeyedProcessesByDefault", "site-per-process",
	"BackForwardCache", "ProactivelySwapBrowsingInstance", "RenderDocument", "Prerender2",
	// These hold back input, rewrite addresses or call home.
	"PaintHolding", "HttpsUpgrades", "Translate", "MediaRouter", "OptimizationHints", "AutofillServerCommunication",
}

func (o Options) flags(dir string, sandbox bool) []string {
	flags := append(slices.Clone(commonFlags), "--user-data-dir="+dir, "--disable-features="+strings.Join(disabledFeatures, ","))
	if !o.Headed {
		flags = append(flags, headlessFlags...)
	}
	if !sandbox {
		flags = append(flags, "--no-sandbox")
	}
	var rules []string
	for _, host := range slices.Sorted(maps.Keys(o.HostAliases)) {
		rules = append(rules, "MAP "+host+" "+o.HostAliases[host])
	}
	if rules != nil {
		flags = append(flags, "--host-resolver-rules="+strings.Join(rules, ","))
	}
	return flags
}
