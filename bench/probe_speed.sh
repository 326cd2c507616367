#!/usr/bin/env bash
# `merel probe` beside a pipe of the protocol's `probe` commands, on positions drawn from the tables.
# Each figure is from the quickest of three runs. Needs GNU time.
# Usage: bench/probe_speed.sh <merel> <tables>
set -euo pipefail
merel=${1:?name the program} tables=${2:?name a folder of tables}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# measure TITLE INPUT ARGUMENT...
measure() {
    local title=$1 input=$2
    shift 2
    for _ in 1 2 3; do
        /usr/bin/time -f '%e %U %S %M' "$merel" "$@" --tables "$tables" <"$scratch/$input" 2>&1 >"$scratch/answers"
    done | sort -n | awk -v title="$title" \
        'NR == 1 { printf "%-40s %6.2f s, %6.2f s of CPU time, %4.0f MB\n", title, $1, $2 + $3, $4 / 1024 }'
}

"$merel" probe --sample 1000000 --seed 1 --tables "$tables" -q | tail -n +2 | cut -d , -f 1 >"$scratch/1000000"
for count in 10000 100000; do head -n $count "$scratch/1000000" >"$scratch/$count"; done
awk '{ print "position fen " $0 "\nprobe" }' "$scratch/100000" >"$scratch/commands"

measure "100,000 probe commands" commands
measure "100,000 positions" 100000 probe -q --format jsonl
measure "100,000 positions on one thread" 100000 probe -q --format jsonl --threads 1
measure "1,000,000 positions" 1000000 probe -q --format jsonl
measure "10,000 positions with --moves" 10000 probe -q --format jsonl --moves
