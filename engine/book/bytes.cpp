#include "engine/book/book.hpp"
#include "engine/platform/embed.hpp"

MEREL_EMBED("merel_book", MEREL_BOOK_FILE);

// The label keeps Mach-O from putting an underscore before the name.
extern "C" const std::uint8_t merel_book[] asm("merel_book");

namespace merel::book {

const std::uint8_t* built_in_bytes() { return merel_book; }

}  // namespace merel::book
