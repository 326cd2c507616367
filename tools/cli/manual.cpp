#include "tools/cli/manual.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <sstream>

#include "protocol/session/version.hpp"

namespace merel {
namespace {

using boost::algorithm::replace_all_copy;

// A flag as users see it.
struct ShownFlag {
    std::string flag;     // as in "--output"
    std::string head;     // as in "-o, --output FILE"
    std::string help;     // with the default
    std::string choices;  // with spaces between them; empty if it takes other words
    bool takes_path = false;
    bool needs_word = false;
};

std::vector<ShownFlag> shown_flags(const Subcommand& command) {
    std::vector<FlagSpec> specs = command.flags;
    specs.push_back({"help", "", "show this help", "", "h"});
    std::vector<ShownFlag> shown;
    for (const auto& [name, words, help, fallback, alias, takes_many] : specs) {
        if (help.empty()) continue;
        const std::string flag = (command.spelling == Spelling::gnu ? "--" : "-") + name;
        const std::string other = alias.empty() ? "" : (alias.size() == 1 ? "-" : "--") + alias + ", ";
        const bool lists = words.find_first_not_of("abcdefghijklmnopqrstuvwxyz|") == std::string::npos;
        shown.push_back({flag, other + flag + (words.empty() ? "" : " " + words),
                         fallback.empty() ? help : fmt::format("{} ({})", help, fallback),
                         lists ? replace_all_copy(words, "|", " ") : "",
                         words.find("FILE") != std::string::npos || words.find("DIR") != std::string::npos,
                         !words.empty() && !words.starts_with('[')});
    }
    return shown;
}

std::string roff(const std::string& text) {
    return "\\&" + replace_all_copy(replace_all_copy(text, "\\", "\\e"), "-", "\\-");
}

constexpr std::string_view man_page_end = R"(.SH EXIT STATUS
0 when done, 1 when some input was refused or a check failed, and 2 for a wrong call.
.SH ENVIRONMENT
.TP
.B NO_COLOR
If set and not empty, no colour is used.
.SH FILES
.TP
.I $XDG_DATA_HOME/merel/tables
Solved tables; by default under
.IR \(ti/.local/share .
.TP
.I $XDG_STATE_HOME/merel/last\-game.pgn
The last game of
.BR "merel play" ;
by default under
.IR \(ti/.local/state .
.SH EXAMPLE
printf \(aqposition startpos moves d6 f4\engo movetime 500\en\(aq | merel
.SH SEE ALSO
The manual, with the protocol and the notation, is in
.I share/doc/merel
under the folder where Merel is installed.
)";

std::string man_page(const std::vector<Subcommand>& commands) {
    std::string page = fmt::format(".TH MEREL 1 \"\" \"Merel {}\" \"User Commands\"\n.nh\n.ad l\n", version());
    page += ".SH NAME\nmerel \\- an engine for Nine Men's Morris, Lasker Morris, Twelve Men's Morris and Morabaraba\n";
    for (const Subcommand& command : commands) {
        std::string title = command.name.empty() ? "synopsis" : "merel " + command.name;
        for (char& letter : title) letter = static_cast<char>(std::toupper(letter));
        page += fmt::format(".SH {}\n\\fB{}\\fR\n{}\n", title, replace_all_copy(roff(command.usage), "\n", "\n.br\n"),
                            command.name.empty() ? ".SH DESCRIPTION" : ".PP");
        std::istringstream about{command.about};
        for (std::string text; std::getline(about, text);) {
            page += text.empty() ? ".PP\n" : text[0] == ' ' ? ".nf\n" + roff(text) + "\n.fi\n" : roff(text) + "\n";
        }
        for (const ShownFlag& flag : shown_flags(command)) {
            page += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(flag.head), roff(flag.help));
        }
    }
    return page.append(man_page_end);
}

// All three shells read 'it'"'"'s' alike.
std::string shell_text(const std::string& text) { return "'" + replace_all_copy(text, "'", R"('"'"')") + "'"; }

std::string bash_completion(const std::vector<Subcommand>& commands) {
    std::string cases;
    for (const Subcommand& command : commands) {
        std::string words;
        for (const Subcommand& other : commands) words += command.name.empty() ? other.name + " " : "";
        for (const ShownFlag& flag : shown_flags(command)) {
            words += flag.flag + " ";
            if (flag.choices.empty()) continue;
            cases += fmt::format("    {}/{}) words='{}' ;;\n", command.name, flag.flag, flag.choices);
        }
        cases += fmt::format("    {}/*) {}words='{}' ;;\n", command.name,
                             command.name.empty() ? "" : "[[ $word != -* ]] || ", words);
    }
    return R"(_merel() {
    local word=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]} words
    [[ $COMP_CWORD -gt 1 && $command != -* ]] || command=
    case $command/${COMP_WORDS[COMP_CWORD - 1]} in
)" + cases +
           R"(    esac
    COMPREPLY=($(compgen -W "${words-}" -- "$word"))
}
complete -o default -F _merel merel
)";
}

std::string zsh_completion(const std::vector<Subcommand>& commands) {
    std::string names;
    std::string cases;
    for (const Subcommand& command : commands) {
        const bool is_program = command.name.empty();
        if (!is_program) names += "\n        " + shell_text(command.name + ":" + command.summary);
        cases += is_program ? "-*)\n    _arguments"
                            : command.name + ")\n    shift words\n    (( CURRENT-- ))\n    _arguments";
        for (const ShownFlag& flag : shown_flags(command)) {
            const std::string word = !flag.choices.empty() ? "(" + flag.choices + ")"
                                     : flag.takes_path     ? "_files"
                                                           : " ";
            cases += " \\\n        " +
                     shell_text(fmt::format("*{}[{}]{}", flag.flag, flag.help, flag.needs_word ? ": :" + word : ""));
        }
        cases += is_program ? " ;;\n" : " \\\n        '*: :_files' ;;\n";
    }
    return "#compdef merel\nif (( CURRENT == 2 )) && [[ $words[2] != -* ]]; then\n    local -a commands=(" + names +
           ")\n    _describe subcommand commands\n    return\nfi\ncase $words[2] in\n" + cases + "esac\n";
}

std::string fish_completion(const std::vector<Subcommand>& commands) {
    std::string script;
    for (const Subcommand& command : commands) {
        std::string when = "__fish_use_subcommand";
        if (!command.name.empty()) {
            script += fmt::format("complete -c merel -f -n {} -a {} -d {}\n", when, command.name,
                                  shell_text(command.summary));
            when = "__fish_seen_subcommand_from " + command.name;
        }
        for (const ShownFlag& flag : shown_flags(command)) {
            std::string how = flag.flag.starts_with("--") ? "-l " + flag.flag.substr(2) : "-o " + flag.flag.substr(1);
            if (flag.needs_word) how += flag.takes_path ? " -r" : " -x";
            if (!flag.choices.empty()) how += " -a " + shell_text(flag.choices);
            script += fmt::format("complete -c merel -n '{}' {} -d {}\n", when, how, shell_text(flag.help));
        }
    }
    return script;
}

}  // namespace

std::vector<std::string> wrap(const std::string& paragraph, int width) {
    const auto limit = static_cast<std::size_t>(width);
    const std::size_t gap = paragraph.find("  ");
    std::size_t indent = paragraph.starts_with("- ") ? 2 : 0;
    if (gap < limit / 2) indent = std::min(paragraph.find_first_not_of(' ', gap), limit / 2);

    std::vector<std::string> lines;
    std::string rest = paragraph;
    while (rest.size() > limit) {
        const std::size_t space = rest.rfind(' ', limit);
        const bool breakable = space != std::string::npos && space > indent;
        lines.push_back(rest.substr(0, breakable ? space : limit));
        rest.replace(0, breakable ? space + 1 : limit, indent, ' ');
    }
    lines.push_back(rest);
    return lines;
}

std::string help_text(const Subcommand& command) {
    constexpr int help_column = 30;
    const std::string next_line = "\n" + std::string(help_column, ' ');
    std::string text =
        fmt::format("Usage: {}\n{}\n\nOptions:\n", replace_all_copy(command.usage, "\n", "\n       "), command.about);
    for (const ShownFlag& flag : shown_flags(command)) {
        const std::string head = fmt::format("  {}", fmt::join(wrap(flag.head, 74), "\n      "));
        text += head.size() < help_column ? fmt::format("{:{}}", head, help_column) : head + next_line;
        text += fmt::format("{}\n", fmt::join(wrap(flag.help, 80 - help_column), next_line));
    }
    return text;
}

std::string describe_program(const Setting& kind, const std::vector<Subcommand>& commands) {
    constexpr std::array writers{man_page, bash_completion, zsh_completion, fish_completion};
    return writers[kind.choice({"man", "bash", "zsh", "fish"})](commands);
}

}  // namespace merel
