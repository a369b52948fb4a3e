#!/bin/sh
# Installs Chromium and fonts where there is no browser and apt can do it.
# Anywhere else, AutoQA finds or fetches one itself on first use.
set -eu

[ -z "${AUTOQA_BROWSER_PATH:-}" ] || exit 0
for name in chromium-headless-shell chromium chromium-browser google-chrome google-chrome-stable; do
	if command -v "$name" >/dev/null; then exit 0; fi
done
command -v apt-get >/dev/null || exit 0

sudo=
if [ "$(id -u)" != 0 ]; then
	command -v sudo >/dev/null || exit 0
	sudo=sudo
fi

echo "No Chromium was found; installing one with apt."
$sudo apt-get update -qq
# Debian has this package, and Ubuntu does not.
apt-cache show chromium-headless-shell >/dev/null 2>&1 || exit 0
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
	chromium-headless-shell fonts-liberation fonts-noto-cjk fonts-noto-color-emoji
