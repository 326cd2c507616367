// In place of engine/eval/weights.cpp and engine/book/bytes.cpp: room for the networks, which src/thread.ts fills as
// it needs them. The book fits the network of Nine Men's Morris alone, and follows it in its file.
#include <fmt/format.h>

#include <array>
#include <cstring>
#include <vector>

#include "engine/book/book.hpp"
#include "engine/eval/network.hpp"
#include "protocol/bindings/js/wasm/exports.hpp"
#include "protocol/notation/notation.hpp"

namespace merel {
namespace {

// Zeros take no room in the module's file, nor in memory until they are touched.
std::array<Weights, trained_variants.size()> networks;
std::vector<std::uint8_t> book_bytes;

}  // namespace

// Loads nothing, since an Evaluator that is never used asks too.
const Weights& trained_weights(Variant variant) { return networks[static_cast<std::size_t>(network_of(variant))]; }

const std::uint8_t* book::built_in_bytes() { return book_bytes.data(); }

namespace wasm {

MEREL_EXPORT merel_load_network(const char* name, const std::uint8_t* bytes, std::size_t size) {
    return reply([&]() -> Reply {
        const auto variant = parse_variant(name, "the network's game");
        if (!variant) return variant.error();
        const bool has_book = *variant == Variant::nine;
        if (has_book ? size <= sizeof(Weights) : size != sizeof(Weights)) {
            return Error{fmt::format("a file of {} bytes is not the network of {}", size, title_of(*variant))};
        }
        std::memcpy(&networks[static_cast<std::size_t>(network_of(*variant))], bytes, sizeof(Weights));
        if (has_book) book_bytes.assign(bytes + sizeof(Weights), bytes + size);
        return std::string{};
    });
}

}  // namespace wasm
}  // namespace merel
