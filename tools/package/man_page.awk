# Writes merel(1) from the entries of read_help.awk.

function roff(words) {
    gsub(/\\/, "\\\\e", words)
    gsub(/-/, "\\-", words)
    return "\\&" words
}

function list_commands(    c) {
    print ".SH SUBCOMMANDS"
    for (c = 2; c <= command_count; ++c) print ".TP 10\n.B " commands[c] "\n" roff(summary[commands[c]])
}

END {
    print ".TH MEREL 1 \"\" \"" version "\" \"User Commands\""
    print ".nh\n.ad l"
    print ".SH NAME\nmerel \\- a Nine Men's Morris engine"
    print ".SH SYNOPSIS"
    for (e = 1; e <= entries; ++e) {
        if (owner[e] != "" && owner[e - 1] == "") list_commands()
        if (e > 1 && owner[e] != owner[e - 1]) print ".SH MEREL " toupper(owner[e])
        if (kind[e] == "gap") continue
        if (owner[e] == "" && kind[e] == "prose" && kind[e - 1] == "usage") print ".SH DESCRIPTION"
        else if (kind[e] != "option" && kind[e] != kind[e - 1] && kind[e] != "usage") print ".PP"

        if (kind[e] == "option") print ".TP\n\\fB" roff(head[e]) "\\fR\n" roff(text[e])
        else if (kind[e] == "usage") print "\\fB" roff(text[e]) "\\fR\n.br"
        else if (kind[e] == "example") print ".nf\n" roff(text[e]) "\n.fi"
        else print roff(text[e])
    }
}
