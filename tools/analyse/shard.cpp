#include "tools/analyse/shard.hpp"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>

namespace merel::analyse {
namespace {

void hold_in_memory(Source& source) {
    const auto read_all = [](std::istream& stream) { return std::string{std::istreambuf_iterator<char>{stream}, {}}; };
    if (source.text) return;
    if (source.name == "-") {
        source.text = read_all(std::cin);
    } else if (std::error_code unknown; std::filesystem::is_other(source.name, unknown)) {
        if (std::ifstream pipe{std::filesystem::path{source.name}, std::ios::binary}) source.text = read_all(pipe);
    }
}

}  // namespace

Shard read_shard(const Flags& flags) {
    const std::optional<Setting> setting = find_value(flags, "shard");
    if (!setting) return {};
    constexpr int most_shards = 1'000'000;
    const std::size_t slash = setting->value.find('/');
    if (slash != std::string::npos) {
        const auto count = parse_integer(setting->value.substr(slash + 1), "N", 1, most_shards);
        const auto number = parse_integer(setting->value.substr(0, slash), "K", 1, count ? *count : 0);
        if (count && number) return {static_cast<int>(*number), static_cast<int>(*count)};
    }
    setting->refuse_value("K/N with K from 1 to N, as in 2/8");
}

EntryRange entries_of(const Shard& shard, std::vector<Source>& sources, const ReadOptions& options, bool has_turns) {
    if (shard.count == 1) return {};
    std::ranges::for_each(sources, hold_in_memory);
    std::vector<std::uint64_t> positions_before;  // each entry
    std::uint64_t positions = 0;
    Inputs inputs{sources, options};
    while (const std::optional<InputEntry> input = inputs.next()) {
        positions_before.push_back(positions);
        positions += has_turns && input->is_game() ? input->entry.record->game.moves().size() : 1;
    }
    const auto first_after = [&](int shards) -> std::size_t {
        const std::uint64_t share = (positions * shards + shard.count - 1) / shard.count;
        return std::ranges::lower_bound(positions_before, share) - positions_before.begin() + 1;
    };
    return {first_after(shard.number - 1), first_after(shard.number)};
}

}  // namespace merel::analyse
