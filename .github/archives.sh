#!/usr/bin/env bash
# Builds a release's archives and their checksums.
# Usage: .github/archives.sh VERSION FOLDER [OS/ARCH...]
set -euo pipefail

version=$1
mkdir -p "$2"
dist=$(cd "$2" && pwd)
shift 2
[ $# -gt 0 ] || set -- {linux,darwin,windows}/{amd64,arm64}

cd "$(dirname "$0")/.."
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

for platform; do
  os=${platform%/*} arch=${platform#*/}
  name=autoqa_${os}_$arch
  CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -o "$stage/$name/" \
    -ldflags "-s -w -X $(go list -m)/internal/version.stamped=$version" .
  cp LICENSE "$stage/$name"
  if [ "$os" = windows ]; then
    zip --quiet --junk-paths "$dist/$name.zip" "$stage/$name"/*
  else
    tar -czf "$dist/$name.tar.gz" -C "$stage/$name" autoqa LICENSE
  fi
done
cd "$dist"
sha256sum autoqa_* > checksums.txt
