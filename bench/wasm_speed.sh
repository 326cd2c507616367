#!/usr/bin/env bash
# The speed of the npm package against the native program's: the CPU time of each, for the same searches.
# Usage: bench/wasm_speed.sh <native merel> <node_modules/.bin/merel> [depth]
set -euo pipefail

# Deeper than `merel bench`, so that compiling the module is a small part of the time.
script=$("$1" bench --depth 1 | awk -v depth="${3:-18}" 'NF == 7 {
    print "ucinewgame\nposition fen", $1, $2, $3, $4, $5 "\ngo depth", depth }')

cpu_seconds() {
    local TIMEFORMAT='%U %S'
    { time "$1" --option Hash=16 --option 'TablePath=<empty>' <<<"$script" >/dev/null; } 2>&1 | awk '{ print $1 + $2 }'
}

for _ in 1 2 3; do
    awk -v native="$(cpu_seconds "$1")" -v wasm="$(cpu_seconds "$2")" \
        'BEGIN { printf "native %.2f s, WebAssembly %.2f s: %.0f%%\n", native, wasm, 100 * native / wasm }'
done
