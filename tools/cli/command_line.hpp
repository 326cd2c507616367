#pragma once

#include "tools/cli/flags.hpp"

// A subcommand is a table of flags and a function. The parser, --help, the man page and the completions read the table.
namespace merel {

using Arguments = std::vector<std::string>;

inline constexpr int exit_done = 0;
inline constexpr int exit_failed = 1;  // some input was refused, or a check failed
inline constexpr int exit_wrong_call = 2;

struct FlagSpec {
    std::string name;
    // What follows it, as the help shows it. Empty for nothing, in brackets for a word that may be left out, and ending
    // in "..." for a flag that may be repeated. Shells complete choices like "on|off", and paths for FILE and DIR.
    std::string words;
    std::string help;         // empty for a flag that users need not see
    std::string fallback;     // the default; empty for none
    std::string alias;        // a letter, or an older name
    bool takes_many = false;  // any number of words, up to the next flag
};

enum class Spelling : std::uint8_t {
    gnu,        // --flag word
    fastchess,  // -flag word key=value, with one dash or two; any flag may be repeated
};

struct Subcommand {
    std::string name;
    std::string summary;
    std::string usage;  // a line for each form
    std::string about;  // the man page keeps the layout of the lines that are indented
    std::vector<FlagSpec> flags;
    std::function<int(const Flags&)> run;  // returns the exit status
    std::string positional;                // the flag that a word by itself belongs to
    Spelling spelling = Spelling::gnu;
};

// --help is always known. Throws UsageError.
[[nodiscard]] Flags read_flags(const Arguments& arguments, const Subcommand& command);

// Prints the help if that is asked for, or else runs the command.
int run_subcommand(const Subcommand& command, const Arguments& arguments);

// The body of a main(): turns exceptions into a message and an exit status.
int run_program(const std::string& name, const std::function<int()>& body);
inline int run_program(const Subcommand& only, const Arguments& arguments) {
    return run_program(only.name, [&] { return run_subcommand(only, arguments); });
}

}  // namespace merel
