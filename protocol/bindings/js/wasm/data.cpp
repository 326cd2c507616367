// In place of engine/embedded.cpp: room for the networks and the built-in tables, whose files src/thread.ts loads as it
// needs them. The book fits the network of Nine Men's Morris alone, and follows it in its file.
#include "protocol/bindings/js/wasm/data.hpp"

#include <array>
#include <cstring>
#include <deque>

#include "engine/book/book.hpp"
#include "engine/eval/network.hpp"
#include "engine/tables/built_in.hpp"
#include "protocol/bindings/js/wasm/exports.hpp"
#include "protocol/notation/notation.hpp"

namespace merel {
namespace {

// Zeros take no room in the module's file, nor in memory until they are touched.
std::array<Weights, trained_variants.size()> networks;
std::vector<std::uint8_t> book_bytes;
std::deque<std::vector<std::uint8_t>> table_bytes;
std::vector<tables::BuiltInFile> table_files;

}  // namespace

// Loads nothing, since an Evaluator that is never used asks too.
const Weights* built_in_weights(Variant variant) { return &networks[static_cast<std::size_t>(network_of(variant))]; }

const std::uint8_t* book::built_in_bytes() { return book_bytes.data(); }

std::span<const tables::BuiltInFile> tables::built_in_files() { return table_files; }

namespace wasm {

std::vector<std::string> data_files(std::optional<Variant> network, const std::optional<Rules>& endings) {
    std::vector<std::string> names;
    if (network) names.emplace_back(to_text(network_of(*network)));
    if (endings && tables::built_in_stones_for(*endings) > 0) {
        const Rules solved = tables::built_in_rules(*endings);
        names.push_back(std::string{"endings-"}.append(to_text(solved.variant)).append(solved.flying ? "" : "-nofly"));
    }
    return names;
}

bool has_endings(const Rules& rules) {
    const Rules solved = tables::built_in_rules(rules);
    return tables::built_in_stones_for(rules) == 0 ||
           std::ranges::any_of(table_files, [&](const tables::BuiltInFile& file) {
               return file.id.variant == solved.variant && file.flying == solved.flying;
           });
}

// src/data.ts has checked the bytes.
MEREL_EXPORT merel_load(const char* name, const std::uint8_t* bytes, std::size_t size) {
    return reply([&] {
        if (const auto variant = parse_variant(name, "")) {
            std::memcpy(&networks[static_cast<std::size_t>(*variant)], bytes, sizeof(Weights));
            if (*variant == Variant::nine) book_bytes.assign(bytes + sizeof(Weights), bytes + size);
        } else {
            const auto files = tables::split_files(table_bytes.emplace_back(bytes, bytes + size));
            table_files.insert(table_files.end(), files.begin(), files.end());
        }
        return std::string{};
    });
}

}  // namespace wasm
}  // namespace merel
