#include <bit>

#include "engine/eval/network.hpp"
#include "engine/platform/embed.hpp"

MEREL_EMBED("merel_trained_weights", MEREL_WEIGHTS_FILE);

// The label keeps Mach-O from putting an underscore before the name.
extern "C" const merel::Weights merel_trained_weights asm("merel_trained_weights");

namespace merel {

static_assert(std::endian::native == std::endian::little);
static_assert(sizeof(Weights) == MEREL_WEIGHTS_BYTES, "weights.bin was trained for another shape of network");

const Weights& trained_weights() { return merel_trained_weights; }

}  // namespace merel
