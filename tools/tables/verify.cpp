#include "engine/tables/verify.hpp"

#include <fmt/format.h>

#include <limits>

#include "protocol/notation/notation.hpp"
#include "tools/cli/subcommands.hpp"
#include "tools/tables/machine.hpp"
#include "tools/tables/progress_bar.hpp"
#include "tools/tables/shared_options.hpp"

namespace merel {
namespace {

constexpr int default_sample = 500;

std::optional<tables::VerifyOptions> read_verify_options(const Arguments& arguments) {
    namespace po = boost::program_options;
    constexpr int largest = std::numeric_limits<int>::max();
    po::options_description options{"Options"};
    auto add = options.add_options();
    add("dir", po::value<std::string>()->value_name("DIR"), "the tables (default: where merel solve writes)");
    add("sample", po::value<std::string>()->value_name("N"),
        fmt::format("values to check in each table (default {}); 0 for checksums only", default_sample).c_str());
    add("all", "check every value: minutes for small endings, weeks for the whole game");
    add("seed", po::value<std::string>()->value_name("N"), "chooses the sample (default 0)");
    add("threads", po::value<std::string>()->value_name("N"), "default: all cores");
    const auto values = parse_arguments(arguments,
                                        "Usage: merel verify [DIR] [options]\n"
                                        "Checks every checksum of the solved tables, and values against the positions\n"
                                        "that they lead to. The exit status is 1 if anything is wrong.",
                                        options, po::positional_options_description{}.add("dir", 1));
    if (!values) return std::nullopt;
    const std::optional<int> sample = read_number_option(*values, "sample", 0, largest);
    const bool all = values->count("all") != 0;
    if (all && sample) throw UsageError{"give --all or --sample, not both"};
    return tables::VerifyOptions{
        .folder = read_folder_option(*values, "dir", find_table_folder()),
        .sample = all ? std::nullopt : std::optional<std::uint32_t>{sample.value_or(default_sample)},
        .seed = static_cast<std::uint64_t>(read_number_option(*values, "seed", 0, largest).value_or(0)),
        .threads = read_threads_option(*values),
    };
}

}  // namespace

int run_verify(const Arguments& arguments) {
    const auto options = read_verify_options(arguments);
    if (!options) return exit_done;
    const tables::Verification result = [&] {
        ProgressBar bar;
        return tables::verify_folder(*options, [&](tables::TableId table, double done) { bar.show(table, done); });
    }();
    if (result.tables == 0 && result.passed()) {
        throw std::runtime_error{
            fmt::format("there are no tables in {}; merel solve writes them", options->folder.string())};
    }

    const auto path_of = [&](const tables::TableName& name) { return (options->folder / name.file_name()).string(); };
    for (const TableProblem& problem : result.problems) fmt::print(stderr, "{}\n", to_text(problem));
    for (const tables::TableName& name : result.missing) {
        fmt::print(stderr, "table {} is missing, and others lead to it; merel solve writes it again\n", path_of(name));
    }
    for (const auto& wrong : result.disagreements) {
        fmt::print(stderr, "table {}: {} values disagree with their successors, as in {}; delete it and solve again\n",
                   path_of(wrong.table), wrong.count, to_text(Setup{wrong.example}));
    }
    fmt::print("{}: checked {} table{} ({}) and {} values in {}\n", result.passed() ? "OK" : "FAILED", result.tables,
               result.tables == 1 ? "" : "s", size_text(result.bytes), result.positions, options->folder.string());
    return result.passed() ? exit_done : exit_failed;
}

}  // namespace merel
