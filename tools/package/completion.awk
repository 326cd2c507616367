# Writes the completion for `shell` (bash, zsh or fish) from the entries of read_help.awk.

# The words that an option takes, from "on|off", or for a NAME from "uci, ugi or gbgp; ...". Empty if it takes others.
function choices(e,    words) {
    words = value[e]
    if (words == "NAME" && match(text[e], /^([a-z]+, )+[a-z]+ or [a-z]+/)) words = substr(text[e], 1, RLENGTH)
    else if (words !~ /^[a-z]+(\|[a-z]+)+$/) return ""
    gsub(/\||, | or /, " ", words)
    return words
}

function takes_path(e) { return value[e] ~ /FILE|DIR/ }
function needs_value(e) { return value[e] != "" && value[e] !~ /^\[/ }

# All three shells read 'it'"'"'s' alike.
function quoted(words) {
    gsub(/\\/, "", words)
    gsub(/'/, "'\"'\"'", words)
    return "'" words "'"
}

function flags_of(name,    e, words) {
    for (e = 1; e <= entries; ++e) if (kind[e] == "option" && owner[e] == name) words = words " " flag[e]
    return substr(words, 2)
}

function write_bash(    c, e, names) {
    for (c = 2; c <= command_count; ++c) names = names commands[c] " "
    print "_merel() {"
    print "    local word=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]} words"
    print "    [[ $COMP_CWORD -gt 1 && $command != -* ]] || command="
    print "    case $command/${COMP_WORDS[COMP_CWORD - 1]} in"
    for (e = 1; e <= entries; ++e) {
        if (kind[e] == "option" && choices(e) != "") print "    " owner[e] "/" flag[e] ") words=" quoted(choices(e)) " ;;"
    }
    print "    /*) words=" quoted(names flags_of("")) " ;;"
    for (c = 2; c <= command_count; ++c) {
        print "    " commands[c] "/*) [[ $word != -* ]] || words=" quoted(flags_of(commands[c])) " ;;"
    }
    print "    esac"
    print "    COMPREPLY=($(compgen -W \"${words-}\" -- \"$word\"))"
    print "}"
    print "complete -o default -F _merel merel"
}

function zsh_options(name,    e, about, argument) {
    for (e = 1; e <= entries; ++e) {
        if (kind[e] != "option" || owner[e] != name) continue
        about = text[e]
        gsub(/[][]/, "", about)
        argument = !needs_value(e) ? "" : choices(e) != "" ? ": :(" choices(e) ")" : takes_path(e) ? ": :_files" : ": : "
        printf " \\\n        %s", quoted("*" flag[e] "[" about "]" argument)
    }
}

function write_zsh(    c) {
    print "#compdef merel"
    print "if (( CURRENT == 2 )) && [[ $words[2] != -* ]]; then"
    printf "    local -a commands=("
    for (c = 2; c <= command_count; ++c) printf "\n        %s", quoted(commands[c] ":" summary[commands[c]])
    print ")\n    _describe subcommand commands\n    return\nfi"
    print "case $words[2] in"
    for (c = 2; c <= command_count; ++c) {
        printf "%s)\n    shift words\n    (( CURRENT-- ))\n    _arguments", commands[c]
        zsh_options(commands[c])
        print " \\\n        '*: :_files' ;;"
    }
    printf "*)\n    _arguments"
    zsh_options("")
    print " ;;\nesac"
}

function write_fish(    c, e, line, name) {
    for (c = 2; c <= command_count; ++c) {
        print "complete -c merel -f -n __fish_use_subcommand -a " commands[c] " -d " quoted(summary[commands[c]])
    }
    for (e = 1; e <= entries; ++e) {
        if (kind[e] != "option") continue
        name = flag[e]
        line = sub(/^--/, "", name) ? " -l " name : " -o " substr(name, 2)
        if (choices(e) != "") line = line " -x -a " quoted(choices(e))
        else if (needs_value(e)) line = line (takes_path(e) ? " -r" : " -x")
        name = owner[e] == "" ? "__fish_use_subcommand" : "__fish_seen_subcommand_from " owner[e]
        print "complete -c merel -n " quoted(name) line " -d " quoted(text[e])
    }
}

END {
    if (shell == "bash") write_bash()
    if (shell == "zsh") write_zsh()
    if (shell == "fish") write_fish()
}
