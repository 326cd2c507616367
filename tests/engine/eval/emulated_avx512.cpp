// The AVX-512 kernel's own source over SIMDe's portable intrinsics, so that any processor can check it.
#ifdef __x86_64__
#define SIMDE_ENABLE_NATIVE_ALIASES
#define SIMDE_NO_NATIVE
#include <simde/x86/avx512.h>

// SIMDe 0.7.2 gives this alias the wrong parameters.
#undef _mm512_madd_epi16
#define _mm512_madd_epi16 simde_mm512_madd_epi16

// Keeps the real intrinsics, which would clash with these, out of the headers below.
#undef __SSE2__
#define MEREL_AVX512_TARGET
#define propagate_avx512 propagate_emulated_avx512
#define batch_avx512 batch_emulated_avx512
#include "engine/eval/network_avx512.cpp"
#endif
