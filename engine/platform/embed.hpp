#pragma once

#include <cstdint>

// MEREL_EMBED(name, "path") puts a file's bytes among the constants, aligned to 64, as the array `name`.
// The assembler reads the file: as a C++ array, megabytes would take the compiler many seconds.
// Each format of object file has its own words for a section of constants, and for the end of it.
#if defined(__wasm__)
#define MEREL_BEGIN_CONSTANT(name) ".section .rodata." name ",\"\",@\n.globl " name "\n"
#define MEREL_END_CONSTANT(name) ".size " name ", . - " name "\n"
#elif defined(__APPLE__)
#define MEREL_BEGIN_CONSTANT(name) ".const\n.private_extern " name "\n"
#define MEREL_END_CONSTANT(name) ".text\n"
#elif defined(_WIN32)
#define MEREL_BEGIN_CONSTANT(name) ".section .rdata,\"dr\"\n.globl " name "\n"
#define MEREL_END_CONSTANT(name) ".text\n"
#else
#define MEREL_BEGIN_CONSTANT(name) ".pushsection .rodata\n.globl " name "\n.hidden " name "\n"
#define MEREL_END_CONSTANT(name) ".popsection\n"
#endif
// The label keeps Mach-O from putting an underscore before the name.
#define MEREL_EMBED(name, path)                                                                                  \
    asm(MEREL_BEGIN_CONSTANT(#name) ".balign 64\n" #name ":\n.incbin \"" path "\"\n" MEREL_END_CONSTANT(#name)); \
    extern "C" const std::uint8_t name[] asm(#name)
