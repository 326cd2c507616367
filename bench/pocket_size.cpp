// What the results of any game would take in a pocket file, by the file's own guesses and costs on a sample.
#include <fmt/format.h>

#include <map>

#include "engine/platform/dice.hpp"
#include "engine/pocket/format.hpp"
#include "engine/pocket/writer/encoder.hpp"
#include "engine/rules/edition.hpp"
#include "engine/tables/store.hpp"
#include "protocol/session/table_folder.hpp"
#include "tools/cli/common_flags.hpp"

namespace merel::pocket {
namespace {

// A sample is too small for each table to have odds of its own, so like tables share them.
struct Stage {
    std::uint64_t positions = 0;
    std::array<std::array<std::uint64_t, 2>, first_long_context> answers{};  // no and yes
};

std::string_view stage_of(tables::TableId id) {
    if (id.is_placing()) return "placing";
    return std::min(id.mover, id.opponent) == fewest_stones ? "flying" : "sliding";
}

void take_sample(tables::Store& store, const Guesser& guesser, tables::TableId id, int one_in, Stage& stage) {
    const tables::TableIndex index{id};
    Dice dice{static_cast<std::uint64_t>(id.number())};
    for (std::uint64_t first = 0; first < index.size(); first += one_in) {
        const auto offset = static_cast<std::uint32_t>(first + dice.below(one_in));
        const std::optional<Position> position = offset < index.size() ? index.position_at(offset) : std::nullopt;
        if (!position || !is_stored(*position, id)) continue;
        const std::optional<tables::Entry> entry = store.look_up(id, *position);
        if (!entry) throw std::runtime_error{"a table is missing or damaged"};
        ++stage.positions;
        const auto tally = [&](int context, const auto& holds) {
            const bool answer = holds(TableValue{entry->verdict});
            if (context < first_long_context) ++stage.answers[context][answer ? 1 : 0];
            return answer;
        };
        const int bin = with_edition({.variant = id.variant},
                                     [&]<Edition edition>() { return guesser.result_bin<edition.variant>(*position); });
        static_cast<void>(ask_value(
            bin, [](bool /*wins*/) { return 0; }, 0, tally));
    }
}

int estimate_size(const Flags& flags) {
    const Rules rules = read_rules(flags);
    const int one_in = value_of(flags, "one-in").count(1, 1'000'000);
    tables::Store store{read_needed_tables(flags, find_table_folder()), rules};
    const auto networks = std::make_unique<Networks>();
    networks->results = trained_weights(rules.variant);
    const Guesser guesser{*networks};
    if (bars_return(rules.variant)) throw std::runtime_error{"a pocket file knows no bans"};

    std::map<std::string_view, Stage> stages;
    for (const tables::TableId id : tables::all_tables(rules.variant)) {
        if (is_stored(id)) take_sample(store, guesser, id, one_in, stages[stage_of(id)]);
    }
    double total = 0;
    for (const auto& [name, stage] : stages) {
        double megabytes = 0;
        for (const auto& [no, yes] : stage.answers) megabytes += bits_for(no, yes) * one_in / 8e6;
        fmt::print("{:<8}{:16} positions {:8.1f} MB\n", name, stage.positions * one_in, megabytes);
        total += megabytes;
    }
    fmt::print("{:<35}{:8.1f} MB\n", "all", total);
    return exit_done;
}

}  // namespace
}  // namespace merel::pocket

int main(int argc, char** argv) {
    const merel::Subcommand command{
        .name = "pocket_size",
        .usage = "pocket_size [options]",
        .about = "Estimates what a game's results would take in a pocket file, without their plies.",
        .flags = merel::with_rule_flags({{"tables", "DIR", "the whole game; by default where merel solve writes"},
                                         {"one-in", "N", "of the entries is sampled", "2000"}}),
        .run = merel::pocket::estimate_size};
    return merel::run_program(command, {argv + 1, argv + argc});
}
