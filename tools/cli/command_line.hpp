#pragma once

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/positional_options.hpp>
#include <boost/program_options/variables_map.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/rules.hpp"
#include "protocol/text/result.hpp"

// What the subcommands share. Each is `int run_<name>(const Arguments&)` and returns the exit status.
namespace merel {

using Arguments = std::vector<std::string>;

inline constexpr int exit_done = 0;
inline constexpr int exit_failed = 1;  // some input was refused, or a check failed
inline constexpr int exit_wrong_call = 2;

// main prints it and exits with exit_wrong_call. Any other exception gives exit_failed.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

template <typename T>
T value_or_usage_error(Result<T> result) {
    if (!result) throw UsageError{result.error().message};
    return std::move(*result);
}

// The body of a main(): turns exceptions into a message and an exit status.
int run_program(const char* name, int (*run)(const Arguments&), const Arguments& arguments);

// Adds --help. None if that was asked for, after printing `usage` and the options. Throws UsageError.
[[nodiscard]] std::optional<boost::program_options::variables_map> parse_arguments(
    const Arguments& arguments, std::string_view usage, boost::program_options::options_description options,
    const boost::program_options::positional_options_description& positional = {});

// --flying, --no-mill-limit and --count-placements.
void add_rule_options(boost::program_options::options_description& options);
[[nodiscard]] Rules read_rule_options(const boost::program_options::variables_map& values);

}  // namespace merel
