#!/bin/sh
# Installs what is missing, where apt can do it. Usage: setup.sh browser|runtimes
set -eu

has() { command -v "$1" >/dev/null; }

# install PACKAGE... fails where apt cannot be used or lacks the first package.
install() {
	sudo=
	[ "$(id -u)" = 0 ] || sudo=sudo
	has apt-get && has "${sudo:-apt-get}" || return 1
	echo "Installing with apt: $*"
	$sudo apt-get update -qq && apt-cache show "$1" >/dev/null 2>&1 &&
		$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

need() {
	echo "make test needs $1. Install that, and run it again." >&2
	exit 1
}

browser() {
	[ -z "${AUTOQA_BROWSER_PATH:-}" ] || return 0
	for name in chromium-headless-shell chromium chromium-browser google-chrome google-chrome-stable; do
		if has "$name"; then return 0; fi
	done
	# Debian has this package, and Ubuntu does not. Without it, AutoQA finds or fetches a browser on first use.
	install chromium-headless-shell fonts-liberation fonts-noto-cjk fonts-noto-color-emoji || true
}

runtimes() {
	has npm || install npm || need npm
	python3 -c 'import ensurepip' 2>/dev/null || install python3-venv || need "Python 3 with its venv module"
	# The Node in Playwright's wheel is linked against this.
	! has dpkg || dpkg -s libatomic1 >/dev/null 2>&1 || install libatomic1 || need libatomic1
}

"$1"
