#include <fmt/format.h>

#include <fstream>
#include <iostream>

#include "engine/platform/cores.hpp"
#include "protocol/session/table_folder.hpp"
#include "protocol/text/words.hpp"
#include "tools/cli/command_line.hpp"
#include "tools/train/assessment.hpp"
#include "tools/train/calibration.hpp"
#include "tools/train/critical.hpp"
#include "tools/train/dataset.hpp"
#include "tools/train/model.hpp"

namespace merel::train {
namespace {

// Each round plays with the last round's weights, and trains afresh on what its searches visit.
struct Round {
    std::size_t games;
    std::uint64_t examples;
};
constexpr std::array rounds{Round{2'000, 10'000'000}, Round{6'000, 40'000'000}, Round{120'000, 2'400'000'000}};

void train_weights(const std::filesystem::path& tables, std::uint64_t seed, int percent, const std::string& out) {
    // Found out before the long part, and without emptying the file.
    if (!std::ofstream{out, std::ios::app}) throw std::runtime_error{"cannot write " + out};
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
    std::ofstream file{out, std::ios::binary};
    if (!file.write(reinterpret_cast<const char*>(weights.get()), sizeof(Weights)).flush()) {
        throw std::runtime_error{"cannot write " + out};
    }
}

int run(const Arguments& arguments) {
    namespace po = boost::program_options;
    const auto text = [](const char* name) { return po::value<std::string>()->value_name(name); };
    po::options_description options{"Options"};
    auto add = options.add_options();
    add("tables", text("DIR")->default_value(find_table_folder().string()), "the whole tables, flying on and off");
    add("seed", text("N")->default_value("1"), "the same seed and source give the same weights");
    add("effort", text("PERCENT")->default_value("100"), "scales the games and the training");
    add("out", text("FILE"), "train, and write the weights here");
    add("critical", text("N"), "print N hard positions for merel accuracy instead");
    add("calibrate", text("N"), "check the chances of UCI_ShowWDL on N positions instead");
    const auto values = parse_arguments(arguments,
                                        "Usage: merel-train --out FILE | --critical N | --calibrate N [options]\n"
                                        "Trains the evaluation on the solved tables.",
                                        options);
    if (!values) return exit_done;
    if (values->count("out") + values->count("critical") + values->count("calibrate") != 1) {
        throw UsageError{"give one of --out, --critical and --calibrate"};
    }
    const auto word = [&](const std::string& name) { return (*values)[name].as<std::string>(); };
    const auto number = [&](const std::string& name, std::int64_t most) {
        return value_or_usage_error(parse_integer(word(name), "--" + name, 1, most));
    };
    const std::uint64_t seed = number("seed", 1'000'000);
    if (values->count("out") != 0) {
        train_weights(word("tables"), seed, static_cast<int>(number("effort", 1000)), word("out"));
    } else if (values->count("calibrate") != 0) {
        write_calibration(std::cout, Tablebase{word("tables"), {}}, seed, number("calibrate", 1'000'000));
    } else {
        write_critical_positions(std::cout, Tablebase{word("tables"), {}}, seed, number("critical", 1'000'000));
    }
    return exit_done;
}

}  // namespace
}  // namespace merel::train

int main(int argc, char** argv) {
    return merel::run_program("merel-train", merel::train::run, {argv + 1, argv + argc});
}
