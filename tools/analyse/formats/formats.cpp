#include "tools/analyse/formats/formats.hpp"

#include <array>

#include "protocol/text/words.hpp"

namespace merel::analyse {

Result<const Format*> find_format(std::string_view name) {
    static constexpr std::array formats{
        Format{.name = "table", .render = to_table, .position_heading = table_position_heading},
        Format{.name = "jsonl", .render = to_jsonl, .render_fault = to_jsonl},
        Format{.name = "csv", .render = to_csv, .render_fault = to_csv, .heading = csv_heading},
        Format{.name = "pgn", .render = to_annotated_pgn},
        Format{.name = "svg", .capacity = Capacity::one_position, .render = to_svg},
        Format{.name = "html", .open = open_html, .shows_choices = true},
    };
    std::string names;
    for (const Format& format : formats) {
        if (format.name == to_lower(name)) return &format;
        names.append(names.empty() ? "" : ", ").append(format.name);
    }
    return Error{"there is no format " + quote(name) + "; there are " + names};
}

}  // namespace merel::analyse
