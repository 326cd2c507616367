#include "tools/cli/printable.hpp"

#include "protocol/text/unicode.hpp"

namespace merel {

std::string printable_lines(std::string_view text) {
    std::string lines;
    for (std::size_t end = 0; (end = text.find_first_of("\n\t")) != std::string_view::npos;
         text.remove_prefix(end + 1)) {
        lines.append(printable(text.substr(0, end))).push_back(text[end]);
    }
    return lines + printable(text);
}

}  // namespace merel
