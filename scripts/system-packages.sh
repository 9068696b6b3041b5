#!/bin/sh
# Installs Debian's copy of each thing named (wordnet, chromium) that is missing, when run as root.
# Elsewhere it does nothing: tacitqa downloads WordNet itself, and the browser tests name what they need.
set -eu
missing=""
for thing in "$@"; do
    case $thing in
        wordnet) [ -f /usr/share/wordnet/index.sense ] && [ -f /usr/share/wordnet/data.noun ] ||
            missing="$missing wordnet-base wordnet-sense-index" ;;
        chromium) command -v chromium >/dev/null || missing="$missing chromium" ;;
    esac
done
if [ -n "$missing" ] && [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    echo "Installing$missing"
    apt-get update -qq
    # shellcheck disable=SC2086
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
fi
