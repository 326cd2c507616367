// The data that lies inside Merel. The build chooses the games, and WebAssembly has another file in this one's place.
#include <bit>

#include "engine/book/book.hpp"
#include "engine/eval/network.hpp"
#include "engine/platform/embed.hpp"
#include "engine/tables/built_in.hpp"

MEREL_EMBED(merel_table_files, MEREL_TABLES_FILE);
MEREL_EMBED(merel_book, MEREL_ENGINE_FOLDER "/book/book.bin");
MEREL_EMBED(merel_nine, MEREL_ENGINE_FOLDER "/eval/networks/nine.bin");
#ifdef MEREL_NETWORK_OF_lasker
MEREL_EMBED(merel_lasker, MEREL_ENGINE_FOLDER "/eval/networks/lasker.bin");
#endif
#ifdef MEREL_NETWORK_OF_twelve
MEREL_EMBED(merel_twelve, MEREL_ENGINE_FOLDER "/eval/networks/twelve.bin");
#endif

namespace merel {

static_assert(std::endian::native == std::endian::little);
static_assert(sizeof(Weights) == MEREL_NETWORK_BYTES, "engine/eval/networks was trained for another shape of network");

const Weights* built_in_weights(Variant variant) {
    const std::uint8_t* bytes = variant == Variant::nine ? merel_nine : nullptr;
#ifdef MEREL_NETWORK_OF_lasker
    if (variant == Variant::lasker) bytes = merel_lasker;
#endif
#ifdef MEREL_NETWORK_OF_twelve
    if (network_of(variant) == Variant::twelve) bytes = merel_twelve;
#endif
    return reinterpret_cast<const Weights*>(bytes);
}

const std::uint8_t* book::built_in_bytes() { return merel_book; }

std::span<const tables::BuiltInFile> tables::built_in_files() {
    static const std::vector<BuiltInFile> files = split_files({merel_table_files, MEREL_TABLES_BYTES});
    return files;
}

}  // namespace merel
