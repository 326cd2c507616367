#pragma once

#include <sstream>
#include <string>
#include <string_view>

#include "protocol/notation/notation.hpp"
#include "protocol/record/reader.hpp"

namespace merel {

inline const std::string mill_game = "d6 a7 g1 e3 b6 c4 f6xe3";
inline const std::string mill_position = "B...W.../WWW...../.......B b 5 6 0";
inline const std::string start_position = "......../......../........ w 9 9 0";

// Each entry as its turns, its position, or "!" and the line of its fault. A notice is "?" and its line.
inline std::string outline(std::string_view text, const ReadOptions& options = ReadOptions{Rules{}}) {
    std::istringstream input{std::string{text}};
    RecordReader reader{input, options};
    std::string entries;
    const auto add = [&](const std::string& part) { entries += (entries.empty() ? "" : " | ") + part; };
    while (true) {
        const auto entry = reader.next();
        if (entry && !entry->record) add("!" + std::to_string(entry->line));
        if (entry && entry->record) {
            add(entry->is_position ? to_text(entry->record->game.start()) : to_text(entry->record->game.moves()));
        }
        for (const Notice& notice : reader.notices()) add("?" + std::to_string(notice.line));
        if (!entry) return entries;
    }
}

inline std::string first_fault(std::string_view text) {
    for (const Entry& entry : read_entries(text)) {
        if (!entry.record) return entry.record.error().message;
    }
    return "no fault";
}

inline std::string repeated(std::string_view text, std::size_t times) {
    std::string whole;
    while (times-- > 0) whole += text;
    return whole;
}

}  // namespace merel
