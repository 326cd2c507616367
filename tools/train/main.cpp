#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "engine/platform/atomic_file.hpp"
#include "engine/platform/cores.hpp"
#include "protocol/session/table_folder.hpp"
#include "tools/cli/common_flags.hpp"
#include "tools/cli/files.hpp"
#include "tools/platform/start.hpp"
#include "tools/train/assessment.hpp"
#include "tools/train/dataset.hpp"
#include "tools/train/model.hpp"
#include "tools/train/openings.hpp"

namespace merel::train {
namespace {

// Each round plays with the last round's weights, and trains afresh on what its searches visit.
struct Round {
    std::size_t games;
    std::uint64_t examples;
};
constexpr std::array rounds{Round{2'000, 10'000'000}, Round{6'000, 40'000'000}, Round{120'000, 2'400'000'000}};

void train_weights(const std::filesystem::path& tables, std::uint64_t seed, int percent, const std::string& out) {
    // A file that cannot be written should be found out before the long part.
    static_cast<void>(platform::AtomicFile{out, cannot_write(out)});
    const int threads = platform::core_count();
    auto weights = Model{seed}.quantised();
    for (std::size_t round = 0; round < rounds.size(); ++round) {
        Dataset data =
            gather(*weights, {tables, seed * rounds.size() + round, rounds[round].games * percent / 100, threads});
        fmt::print(stderr, "round {}: training on {} positions\n", round + 1, data.training.size());
        Model model{seed};
        model.fit(data.training, rounds[round].examples * percent / 100);
        weights = model.quantised();
        const auto phases = assess(*weights, data.held_out);
        for (std::size_t phase = 0; phase < phases.size(); ++phase) {
            fmt::print(stderr, "  {} held out, {}: log loss {:.4f}, {:.2f}% wrong\n", phases[phase].positions,
                       phase == 0 ? "placing" : "moving", phases[phase].log_loss, 100 * phases[phase].wrong);
        }
    }
    platform::replace_file(out, {reinterpret_cast<const char*>(weights.get()), sizeof(Weights)}, cannot_write(out));
}

int run(const Flags& flags) {
    constexpr std::array jobs{"out", "critical", "calibrate", "openings"};
    if (std::ranges::count_if(jobs, [&](const char* name) { return has_flag(flags, name); }) != 1) {
        throw UsageError{"give one of --out, --critical, --calibrate and --openings"};
    }
    const std::filesystem::path tables = read_needed_tables(flags, find_table_folder());
    const std::uint64_t seed = value_of(flags, "seed").count(1, 1'000'000);
    if (const auto out = find_value(flags, "out")) {
        train_weights(tables, seed, value_of(flags, "effort").count(1, 1000), out->value);
    } else if (const auto folder = find_value(flags, "openings")) {
        write_openings(tables, folder->value);
    } else if (const auto positions = find_integer(flags, "calibrate", 1, 1'000'000)) {
        write_calibration(std::cout, Tablebase{tables, {}}, seed, *positions);
    } else {
        write_critical_positions(std::cout, Tablebase{tables, {}}, seed,
                                 value_of(flags, "critical").count(1, 1'000'000));
    }
    return exit_done;
}

}  // namespace
}  // namespace merel::train

int main(int argc, char** argv) {
    const merel::Subcommand command{
        .name = "merel-train",
        .usage = "merel-train --out FILE | --critical N | --calibrate N | --openings DIR [options]",
        .about = "Trains the evaluation on the solved tables.",
        .flags = {{"tables", "DIR", "the whole tables, flying on and off; by default where merel solve writes them"},
                  {"seed", "N", "the same seed and source give the same weights", "1"},
                  {"effort", "PERCENT", "scales the games and the training", "100"},
                  {"out", "FILE", "train, and write the weights here"},
                  {"critical", "N", "print N hard positions for merel accuracy instead"},
                  {"calibrate", "N", "check the chances of UCI_ShowWDL on N positions instead"},
                  {"openings", "DIR", "write the built-in openings here instead"}},
        .run = merel::train::run};
    return merel::run_program(command, merel::platform::start_program(argc, argv));
}
