#!/bin/sh
# The countersign command of a packaged app.
app=$(dirname "$(readlink -f "$0")")/..
[ $# -gt 0 ] || exec "$app/countersign"
entry=cli
if [ "$1" = mcp ]; then entry=mcp-server; shift; fi
ELECTRON_RUN_AS_NODE=1 exec "$app/countersign" "$app/resources/app.asar/out/main/$entry.js" "$@"
