#include <bit>

#include "engine/eval/network.hpp"

// The assembler reads the file: as a C++ array, four megabytes would take the compiler many seconds.
// Each format of object file has its own words for a section of constants, and for the end of it.
#if defined(__wasm__)
#define MEREL_BEGIN_WEIGHTS ".section .rodata.merel_trained_weights,\"\",@\n.globl merel_trained_weights\n"
#define MEREL_END_WEIGHTS ".size merel_trained_weights, . - merel_trained_weights\n"
#elif defined(__APPLE__)
#define MEREL_BEGIN_WEIGHTS ".const\n.private_extern merel_trained_weights\n"
#define MEREL_END_WEIGHTS ".text\n"
#elif defined(_WIN32)
#define MEREL_BEGIN_WEIGHTS ".section .rdata,\"dr\"\n.globl merel_trained_weights\n"
#define MEREL_END_WEIGHTS ".text\n"
#else
#define MEREL_BEGIN_WEIGHTS ".pushsection .rodata\n.globl merel_trained_weights\n.hidden merel_trained_weights\n"
#define MEREL_END_WEIGHTS ".popsection\n"
#endif
asm(MEREL_BEGIN_WEIGHTS ".balign 64\nmerel_trained_weights:\n.incbin \"" MEREL_WEIGHTS_FILE "\"\n" MEREL_END_WEIGHTS);

// The label keeps Mach-O from putting an underscore before the name.
extern "C" const merel::Weights merel_trained_weights asm("merel_trained_weights");

namespace merel {

static_assert(std::endian::native == std::endian::little);
static_assert(sizeof(Weights) == MEREL_WEIGHTS_BYTES, "weights.bin was trained for another shape of network");

const Weights& trained_weights() { return merel_trained_weights; }

}  // namespace merel
