#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "tools/analyse/review.hpp"

namespace merel::analyse {

enum class Capacity : std::uint8_t { everything, one_position };

// Output whose end depends on all its entries. Each call gives the next piece of text.
class Document {
public:
    virtual ~Document() = default;
    [[nodiscard]] virtual std::string add(const Review& review) = 0;
    // Needs at least one entry.
    [[nodiscard]] virtual std::string finish() = 0;
};

// The functions that a format does not need are null.
struct Format {
    std::string_view name;
    Capacity capacity = Capacity::everything;
    std::string (*render)(const Review&) = nullptr;            // an entry that was read
    std::string (*render_fault)(const Review&) = nullptr;      // one that was refused
    std::string (*heading)() = nullptr;                        // once, before all
    std::string (*position_heading)(const Review&) = nullptr;  // before each run of positions
    std::unique_ptr<Document> (*open)() = nullptr;             // in place of `render`
    bool shows_choices = false;                                // every legal turn, with its result
};

Result<const Format*> find_format(std::string_view name);

[[nodiscard]] std::string to_table(const Review& review);
[[nodiscard]] std::string table_position_heading(const Review& first);
[[nodiscard]] std::string to_jsonl(const Review& review);
[[nodiscard]] std::string to_csv(const Review& review);
[[nodiscard]] std::string csv_heading();
[[nodiscard]] std::string to_annotated_pgn(const Review& review);
[[nodiscard]] std::string to_svg(const Review& review);
[[nodiscard]] std::unique_ptr<Document> open_html();

// A user's text as those two formats write it.
[[nodiscard]] std::string to_json_string(std::string_view text);
[[nodiscard]] std::string to_csv_cell(std::string_view text);

}  // namespace merel::analyse
