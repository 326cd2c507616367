#include <bit>

#include "engine/eval/network.hpp"
#include "engine/platform/embed.hpp"

MEREL_EMBED("merel_nine_weights", MEREL_NETWORKS "/nine.bin");
MEREL_EMBED("merel_lasker_weights", MEREL_NETWORKS "/lasker.bin");
MEREL_EMBED("merel_twelve_weights", MEREL_NETWORKS "/twelve.bin");

// The labels keep Mach-O from putting an underscore before the names.
extern "C" const merel::Weights merel_nine_weights asm("merel_nine_weights");
extern "C" const merel::Weights merel_lasker_weights asm("merel_lasker_weights");
extern "C" const merel::Weights merel_twelve_weights asm("merel_twelve_weights");

namespace merel {

static_assert(std::endian::native == std::endian::little);
static_assert(trained_variants.size() * sizeof(Weights) == MEREL_NETWORK_BYTES,
              "a file in engine/eval/networks was trained for another shape of network");

const Weights& trained_weights(Variant variant) {
    return variant == Variant::nine     ? merel_nine_weights
           : variant == Variant::lasker ? merel_lasker_weights
                                        : merel_twelve_weights;
}

}  // namespace merel
