# Reads the --help texts, each after a line "@ <subcommand>", into entries for man_page.awk and completion.awk.
#   commands[c], summary[name]    the subcommands in order; the first, "", is the program itself
#   owner[e], kind[e], text[e]    for each entry; a kind is usage, heading, prose, example, gap or option
#   head[e], flag[e], value[e]    an option as shown, its name, and what follows the name

function add(entry_kind, entry_text) {
    owner[++entries] = command
    kind[entries] = entry_kind
    text[entries] = entry_text
}

function trim(words) {
    gsub(/^ +| +$/, "", words)
    return words
}

function add_option(line,    size, words) {
    # Boost leaves a single space after its longest option.
    if (match(line, /  +/)) size = RSTART - 1
    else if (match(line, /^(-. \[ )?--[a-z-]+( \])?( [^ ]*[A-Z|][^ ]*)?( \(=[^)]*\))? /)) size = RLENGTH - 1
    else size = length(line)
    add("option", trim(substr(line, size + 1)))
    line = substr(line, 1, size)
    if (sub(/ \[ --/, ", --", line)) sub(/ \]/, "", line)
    head[entries] = line
    sub(/^-., /, "", line)
    split(line, words, " ")
    flag[entries] = words[1]
    value[entries] = words[2]
}

/^@ / { commands[++command_count] = command = $2; listing = 0; next }
/^Subcommands/ { listing = 1; next }
listing && NF { summary[$1] = trim(substr($0, index($0, $1) + length($1))); next }
!NF { listing = 0; add("gap", ""); next }
/^Usage: / { add("usage", substr($0, 8)); next }
/^ / && kind[entries] == "usage" { add("usage", trim($0)); next }
/^  -/ { add_option(trim($0)); next }
/^   +\[/ && kind[entries] == "option" && text[entries] == "" { head[entries] = head[entries] " " trim($0); next }
/^   / && kind[entries] == "option" { text[entries] = trim(text[entries] " " trim($0)); next }
/^ / { add("example", $0); next }
/^[A-Z].*:$/ && kind[entries] == "gap" { add("heading", $0); next }
{ add("prose", $0) }
