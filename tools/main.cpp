#include <fmt/core.h>

#include <array>
#include <cstdio>

#include "protocol/text.hpp"
#include "tools/cli/subcommands.hpp"

namespace merel {
namespace {

struct Subcommand {
    std::string_view name;
    std::string_view summary;
    int (*run)(const Arguments&);
};

constexpr std::array subcommands{
    Subcommand{"bench", "search fixed positions; print nodes and speed", run_bench},
    Subcommand{"perft", "count sequences of turns", run_perft},
};

int dispatch(const Arguments& arguments) {
    for (const Subcommand& subcommand : subcommands) {
        if (!arguments.empty() && arguments.front() == subcommand.name) {
            return subcommand.run({arguments.begin() + 1, arguments.end()});
        }
    }
    throw UsageError{"unknown subcommand"};
}

}  // namespace
}  // namespace merel

int main(int argc, char** argv) {
    try {
        return merel::dispatch({argv + 1, argv + argc});
    } catch (const merel::UsageError& error) {
        std::fprintf(stderr, "merel: %s\nTry --help.\n", error.what());
        return merel::exit_wrong_call;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "merel: %s\n", error.what());
        return merel::exit_failed;
    }
}
