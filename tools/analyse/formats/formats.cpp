#include "tools/analyse/formats/formats.hpp"

#include <array>

#include "protocol/explain/rows.hpp"
#include "protocol/text/words.hpp"

namespace merel::analyse {
namespace {

std::string heading_before(RowFormat format, Preceding preceding) {
    return format == RowFormat::csv && preceding == Preceding::nothing ? review_csv_heading() : "";
}

template <RowFormat format>
std::string to_rows(const Review& review, Preceding preceding) {
    return heading_before(format, preceding) + review_rows(review, format);
}

template <RowFormat format>
std::string to_refusal(const Origin& origin, std::string_view error, Preceding preceding) {
    return heading_before(format, preceding) + refusal_row(origin, error, format);
}

template <std::string (*render)(const Review&)>
std::string by_itself(const Review& review, Preceding /*preceding*/) {
    return render(review);
}

}  // namespace

Result<const Format*> find_format(std::string_view name) {
    static constexpr std::array formats{
        Format{.name = "table", .render = to_table},
        Format{.name = "jsonl", .render = to_rows<RowFormat::jsonl>, .render_refusal = to_refusal<RowFormat::jsonl>},
        Format{.name = "csv", .render = to_rows<RowFormat::csv>, .render_refusal = to_refusal<RowFormat::csv>},
        Format{.name = "pgn", .render = by_itself<to_annotated_pgn>},
        Format{.name = "svg", .render = by_itself<to_picture>, .shows_one_position = true},
        Format{.name = "html", .render = to_html, .ending = html_ending, .shows_choices = true},
    };
    std::string names;
    for (const Format& format : formats) {
        if (format.name == to_lower(name)) return &format;
        names.append(names.empty() ? "" : ", ").append(format.name);
    }
    return Error{"there is no format " + quote(name) + "; there are " + names};
}

}  // namespace merel::analyse
