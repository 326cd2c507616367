#include <algorithm>
#include <iostream>

#include "engine/platform/atomic_file.hpp"
#include "engine/platform/cores.hpp"
#include "protocol/session/table_folder.hpp"
#include "tools/cli/common_flags.hpp"
#include "tools/cli/files.hpp"
#include "tools/platform/start.hpp"
#include "tools/train/assessment.hpp"
#include "tools/train/book_writer.hpp"
#include "tools/train/built_in_tables.hpp"
#include "tools/train/critical.hpp"
#include "tools/train/syllabus.hpp"
#include "tools/train/tuner.hpp"

namespace merel::train {
namespace {

// The book is for the new weights if there are any, and else for the built-in ones.
void write_weights_and_book(const Flags& flags, const TrainingSettings& settings) {
    const auto weights_file = find_value(flags, "out");
    const auto book_file = find_value(flags, "book");
    // A file that cannot be written should be found out before the long part.
    for (const auto& file : {weights_file, book_file}) {
        if (file) static_cast<void>(platform::AtomicFile{file->value, cannot_write(file->value)});
    }
    std::unique_ptr<Weights> weights;
    if (weights_file) {
        weights = train_weights(settings, std::cerr);
        platform::replace_file(weights_file->value, {reinterpret_cast<const char*>(weights.get()), sizeof(Weights)},
                               cannot_write(weights_file->value));
    }
    if (book_file) {
        const std::string book = write_book(settings.tables, weights ? Evaluator{*weights} : Evaluator{});
        platform::replace_file(book_file->value, book, cannot_write(book_file->value));
    }
}

int run(const Flags& flags) {
    const auto has = [&](const char* name) { return has_flag(flags, name); };
    const bool trains = has("out") || has("book");
    if (std::ranges::count_if(std::array{"tune", "critical", "calibrate", "openings", "endings"}, has) !=
        (trains ? 0 : 1)) {
        throw UsageError{
            "give --out, --book or both, or else one of --tune, --critical, --calibrate, --openings and --endings"};
    }
    if (const auto folder = find_value(flags, "endings")) {
        write_endings(folder->value);
        return exit_done;
    }
    const Rules rules = read_rules(flags);
    if (rules.variant != Variant::nine && (has("book") || has("openings") || has("tune"))) {
        throw UsageError{"--book, --openings and --tune are for Nine Men's Morris alone"};
    }
    if (!has("critical") && !has("calibrate") && rules != Rules{.variant = network_of(rules.variant)}) {
        throw UsageError{"only --critical and --calibrate take other rules than those of a game that has a network"};
    }
    const TrainingSettings settings{.tables = read_needed_tables(flags, find_table_folder()),
                                    .seed = static_cast<std::uint64_t>(value_of(flags, "seed").count(1, 1'000'000)),
                                    .effort = static_cast<int>(value_of(flags, "effort").count(1, 1000)),
                                    .threads = platform::core_count(),
                                    .variant = rules.variant};
    const Tablebase tables{settings.tables, rules};
    if (trains) {
        write_weights_and_book(flags, settings);
    } else if (const auto folder = find_value(flags, "openings")) {
        write_openings(settings.tables, folder->value);
    } else if (const auto nodes = find_integer(flags, "tune", 1, 1'000'000'000)) {
        write_tuning_run(std::cout, tables, settings, *nodes);
    } else if (const auto positions = find_integer(flags, "calibrate", 1, 1'000'000)) {
        write_calibration(std::cout, tables, settings.seed, *positions);
    } else {
        const std::size_t wanted = value_of(flags, "critical").count(1, 1'000'000);
        write_critical_positions(std::cout, find_critical_positions(tables, settings.seed, wanted), tables.rules());
    }
    return exit_done;
}

}  // namespace
}  // namespace merel::train

int main(int argc, char** argv) {
    const merel::Subcommand command{
        .name = "merel-train",
        .usage =
            "merel-train --out FILE --book FILE | --tune N | --critical N | --calibrate N [options]\n"
            "merel-train --openings DIR | --endings DIR",
        .about = "Trains the evaluation and tunes the search on the solved tables.",
        .flags = merel::with_rule_flags(
            {{"tables", "DIR", "the whole tables; by default where merel solve writes them"},
             {"seed", "N", "the same seed and source give the same weights", "1"},
             {"effort", "PERCENT", "scales the training or the tuning", "100"},
             {"out", "FILE", "train, and write the weights here"},
             {"book", "FILE", "write the book here, for those weights or else for the built-in ones"},
             {"tune", "N", "print the search's constants that err least with N nodes instead"},
             {"critical", "N", "print N hard positions for merel accuracy instead"},
             {"calibrate", "N", "check the chances of UCI_ShowWDL on N positions instead"},
             {"openings", "DIR", "write the built-in openings here instead"},
             {"endings", "DIR", "write the built-in endings here instead"}}),
        .run = merel::train::run};
    return merel::run_program(command, merel::platform::start_program(argc, argv));
}
