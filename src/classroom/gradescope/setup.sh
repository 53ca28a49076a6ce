#!/usr/bin/env bash
# Gradescope runs this once, to build its image. The grader needs Node 18 or later.
set -euo pipefail

if node -e 'process.exit(parseInt(process.versions.node) >= 18 ? 0 : 1)' 2>/dev/null; then
  exit 0
fi

version=v22.11.0
case "$(uname -m)" in
  aarch64) archive="node-$version-linux-arm64.tar.gz" ;;
  *) archive="node-$version-linux-x64.tar.gz" ;;
esac
apt-get update
apt-get install -y ca-certificates curl
cd "$(mktemp -d)"
curl -fsSL -O "https://nodejs.org/dist/$version/$archive" -O "https://nodejs.org/dist/$version/SHASUMS256.txt"
sha256sum --check --ignore-missing SHASUMS256.txt
tar -xzf "$archive" -C /usr/local --strip-components=1
