ARG BUILD_IMAGE=golang:1.26-bookworm
ARG BASE_IMAGE=debian:bookworm-slim

FROM ${BASE_IMAGE} AS browser
# Chromium's package asks for desktop tools, which bring in Mesa and LLVM. A
# headless browser calls none of them, so an empty package stands in.
RUN mkdir -p /tmp/headless/DEBIAN \
 && printf '%s\n' 'Package: headless' 'Version: 1' 'Architecture: all' 'Maintainer: AutoQA' \
      'Provides: x11-utils, xdg-utils' 'Description: no desktop tools' > /tmp/headless/DEBIAN/control \
 && dpkg-deb --build /tmp/headless /tmp/headless.deb \
 && dpkg --install /tmp/headless.deb \
 && apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
      ca-certificates chromium-headless-shell fontconfig \
      fonts-liberation fonts-noto-color-emoji fonts-noto-core fonts-wqy-microhei \
 && apt-get clean \
 && rm -rf /tmp/headless* /var/lib/apt/lists/*

FROM ${BUILD_IMAGE} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=
RUN CGO_ENABLED=0 go build -trimpath -o /autoqa \
      -ldflags "-s -w -X github.com/org/autoqa/internal/version.stamped=${VERSION}" .

FROM browser
COPY --from=build /autoqa /usr/local/bin/autoqa
# No USER: the runner's mounts belong to root's view of the host. No shell in
# the entry point: dash drops the inputs' variables, whose names have hyphens.
ENTRYPOINT ["/usr/local/bin/autoqa"]
