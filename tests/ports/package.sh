# shellcheck shell=bash
# What every package of the program must do, compared with build/merel. Needs common.sh.

root=$PWD
native=$root/build/merel
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_DATA_HOME=$scratch/no-data XDG_DATA_DIRS=$scratch/no-data XDG_STATE_HOME=$scratch/state

# unpack <processor>: builds the Linux package, and unpacks it as $scratch/package, which becomes the working folder.
unpack() {
    local archive file
    archive=$(tools/package/build "linux-$1")
    mkdir "$scratch/package"
    cd "$scratch/package" || return
    tar --extract --file "$root/build-dist/$archive" --strip-components=1
    for file in LICENSE README.md docs/{notices.md,LGPL-2.1} share/{man/man1/merel.1,bash-completion/completions/merel}; do
        [[ -s $file ]] || { say "the package lacks $file" && return 1; }
    done
    readelf --program-headers bin/merel >headers.txt
    ! grep -E 'INTERP|DYNAMIC' headers.txt || { say "the program is not static" && return 1; }
}

# The rest take the command that starts the packaged program.

bench_nodes() { "$@" 2>/dev/null | tail -n 1 | grep -oE '^[0-9]+ nodes' | cut -d ' ' -f 1; }

check_signature() { bench_nodes "$@" bench | diff "$root/tests/data/bench-signature.txt" -; }

check_encodings() {
    local encoding
    for encoding in UTF-16 CP1252; do
        printf '[White "Zoë € Šimon"]\n\n1. d6 f4 *\n' | iconv -f UTF-8 -t $encoding >game.pgn
        "$@" analyse game.pgn --depth 2 --format pgn | grep -F '[White "Zoë € Šimon"]'
    done
}

# Both write the same bytes, so each reads what the other wrote.
check_tables() {
    "$native" solve --max-stones 7 --out native-tables 2>/dev/null
    "$@" solve --max-stones 7 --out own-tables 2>/dev/null
    diff --recursive native-tables own-tables
    "$@" verify native-tables
    "$native" verify own-tables
    awk '$3 $4 == "00" { board = $1; if (gsub(/[WB]/, "", board) <= 7) print }' "$root/tests/data/values.tsv" >rows.tsv
    [[ -s rows.tsv ]]
    diff <(awk '{ print "probe " $6 ($6 == "draw" ? "" : " " $7) }' rows.tsv) \
        <(cut -f 1 rows.tsv | sed 's/.*/position fen &\nprobe/' | "$@" --option TablePath=native-tables)
    # Among drawing turns, the choice rests on floating-point sums.
    awk -F '\t' '$2 == "draw" && ++n <= 6 { print "position fen " $1 "\ngo nodes 20000" }' rows.tsv >draws.txt
    local options=(--option TablePath=own-tables --option Seed=7)
    "$native" "${options[@]}" <draws.txt | grep bestmove >choices.txt
    "$@" "${options[@]}" <draws.txt | grep bestmove | diff choices.txt -
}

# seeded_games <PGN file> <referee's command>... -- <engine's setting>...
seeded_games() {
    local file=$1 referee=() level engines=()
    shift
    while [[ $1 != -- ]]; do referee+=("$1") && shift; done
    for level in easy medium hard max; do engines+=(-engine "${@:2}" "name=$level" "option.Level=$level"); done
    "${referee[@]}" match "${engines[@]}" -each nodes=2000 option.Seed=7 -rounds 1 -games 1 -maxmoves 30 \
        -pgnout "file=$file" min=true &>match.log || { cat match.log >&2 && return 1; }
    grep -vE '^\[(Date|Game|Site|EngineSetup|(White|Black)(Build|Settings))' "$file"
}

# check_games <referee's command>... -- <engine's setting>...: every level meets every other.
check_games() {
    seeded_games native.pgn "$native" -- "cmd=$native" >native-games.txt
    seeded_games own.pgn "$@" >own-games.txt
    [[ $(grep -c '^\[Result "[01]' own-games.txt) == 6 ]]
    diff native-games.txt own-games.txt
}
