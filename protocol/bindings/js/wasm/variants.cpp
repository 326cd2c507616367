// What a front-end shows of each game, before any position.
#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "protocol/bindings/js/wasm/exports.hpp"
#include "protocol/notation/notation.hpp"

namespace merel::wasm {
namespace {

// In the order of their names, the points go from one end to the other.
std::string line_json(Bitboard line) {
    std::vector<std::string_view> names;
    for (const Point point : Points{line}) names.push_back(to_text(point));
    std::ranges::sort(names);
    return fmt::format(R"(["{}","{}","{}"])", names[0], names[1], names[2]);
}

std::string variant_json(Variant variant) {
    std::string lines;
    for (const Bitboard line : lines_of(variant)) lines += (lines.empty() ? "" : ",") + line_json(line);
    return fmt::format(R"("{}":{{"title":"{}","stones":{},"lines":[{}]}})", to_text(variant), title_of(variant),
                       stones_of(variant), lines);
}

}  // namespace

MEREL_EXPORT merel_variants() {
    return reply([]() -> Reply {
        std::string games;
        for (const Variant variant : all_variants) games += (games.empty() ? "" : ",") + variant_json(variant);
        return '{' + games + '}';
    });
}

}  // namespace merel::wasm
