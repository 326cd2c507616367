#include <bit>

#include "engine/eval/network.hpp"

// The assembler reads the file: as a C++ array, four megabytes would take the compiler many seconds.
asm(".pushsection .rodata\n"
    ".balign 64\n"
    ".global merel_trained_weights\n"
    ".hidden merel_trained_weights\n"
    "merel_trained_weights:\n"
    ".incbin \"" MEREL_WEIGHTS_FILE
    "\"\n"
    ".popsection\n");

extern "C" const merel::Weights merel_trained_weights;

namespace merel {

static_assert(std::endian::native == std::endian::little);
static_assert(sizeof(Weights) == MEREL_WEIGHTS_BYTES, "weights.bin was trained for another shape of network");

const Weights& trained_weights() { return merel_trained_weights; }

}  // namespace merel
