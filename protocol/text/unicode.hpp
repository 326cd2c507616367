#pragma once

#include <string>
#include <string_view>

namespace merel {

// Of UTF-16. Half a surrogate pair is skipped.
[[nodiscard]] std::string to_utf8(std::u16string_view units);
// The bytes themselves if they are UTF-8; otherwise they are read as Windows-1252, which includes Latin-1.
[[nodiscard]] std::string to_utf8(std::string bytes);

// Undoes what word processors and other keyboards do to notation: dashes, arrows, multiplication signs, ellipses,
// curly quotes, odd spaces and full-width letters become ASCII. Bytes are read as by to_utf8.
[[nodiscard]] std::string plain_punctuation(std::string_view text);

// Valid UTF-8 on one line, with a space for each control character and no marks of direction. Fit for a terminal, CSV,
// XML and a PGN tag.
[[nodiscard]] std::string printable(std::string_view text);

}  // namespace merel
