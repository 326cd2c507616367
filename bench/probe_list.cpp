// What probing a list costs in C++, for probe_list.py to compare with. It reads positions, one a line, up to an empty
// line. Then it answers each line `<probe|verdict> <parsed|text>` with the CPU seconds of one pass, and the wins found.
#include <ctime>
#include <iostream>

#include "engine/analysis/prober.hpp"
#include "engine/tables/tablebase.hpp"
#include "protocol/notation/foreign_position.hpp"

namespace {

bool is_win(std::optional<merel::Verdict> verdict) { return verdict == merel::Verdict::win; }
bool is_win(const merel::ExactValue& value) { return is_win(value.result); }

template <typename Probe>
void time_probes(std::size_t count, Probe probe) {
    const std::clock_t start = std::clock();
    std::vector<decltype(probe(0))> values;
    values.reserve(count);
    for (std::size_t index = 0; index < count; ++index) values.push_back(probe(index));
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    std::cout << seconds << ' ' << std::ranges::count_if(values, [](auto value) { return is_win(value); }) << '\n';
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 2) {
        std::cerr << "Usage: probe_list TABLES; bench/probe_list.py runs it\n";
        return 2;
    }
    const merel::Tablebase files{argv[1], {}};
    merel::TableSources tables;
    tables.prepare({}, &files);
    std::vector<std::string> texts;
    std::vector<merel::Setup> setups;
    for (std::string line; std::getline(std::cin, line) && !line.empty();) {
        setups.push_back(*merel::parse_any_position(line));
        texts.push_back(line);
    }
    for (std::string kind, form; std::cin >> kind >> form;) {
        const bool parse = form == "text";
        const auto setup = [&](std::size_t index) {
            return parse ? *merel::parse_any_position(texts[index]) : setups[index];
        };
        if (kind == "probe") {
            time_probes(setups.size(), [&](std::size_t index) {
                return merel::probe_position(tables, merel::Game{{}, setup(index)}, {}, false).value;
            });
        } else {
            time_probes(setups.size(), [&](std::size_t index) { return tables.verdict(setup(index)); });
        }
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
