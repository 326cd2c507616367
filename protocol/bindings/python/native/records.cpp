#include <fmt/format.h>
#include <fmt/ranges.h>

#include <istream>

#include "protocol/bindings/python/native/module.hpp"
#include "protocol/record/pgn_writer.hpp"
#include "protocol/record/reader.hpp"
#include "protocol/record/tags.hpp"

namespace merel::python {
namespace {

// Bytes from a Python function, which returns none at the end.
class ChunkBuffer : public std::streambuf {
public:
    explicit ChunkBuffer(nb::callable read) : read_(std::move(read)) {}

private:
    int_type underflow() override {
        const auto bytes = nb::cast<nb::bytes>(read_());
        chunk_.assign(bytes.c_str(), bytes.size());
        setg(chunk_.data(), chunk_.data(), chunk_.data() + chunk_.size());
        return chunk_.empty() ? traits_type::eof() : traits_type::to_int_type(chunk_.front());
    }

    nb::callable read_;
    std::string chunk_;
};

nb::tuple parts_of(Record record) {
    Headers headers;
    for (const Tag& tag : record.tags) headers.emplace_back(tag.name, tag.value);
    headers.emplace_back("Result", final_result(record));
    Notes notes;
    for (const auto& [ply, note] : record.notes) notes.try_emplace(ply, note.comment, note.glyph, note.variations);
    return nb::make_tuple(std::move(record.game), headers, notes);
}

std::string at_line(std::size_t line, std::string_view message) { return fmt::format("line {}: {}", line, message); }

ReadOptions options_of(const std::optional<Rules>& rules, const std::optional<std::string>& format) {
    ReadOptions options{rules.value_or(Rules{})};
    if (rules) options.chosen.insert(variant_rule);
    if (!format) return options;
    const auto* const name = std::ranges::find(input_format_names, *format);
    if (name == input_format_names.end()) {
        refuse(
            fmt::format("input_format must be one of {}, not {}", fmt::join(input_format_names, ", "), quote(*format)));
    }
    options.format = static_cast<InputFormat>(name - input_format_names.begin());
    return options;
}

class Reader {
public:
    Reader(nb::callable read, const std::optional<Rules>& rules, const std::optional<std::string>& format)
        : buffer_(std::move(read)), reader_(stream_, options_of(rules, format)) {}

    // A game's parts, why it was refused, or None at the end.
    nb::object next() {
        auto entry = reader_.next();
        notices_.clear();
        for (const Notice& notice : reader_.notices()) notices_.push_back(at_line(notice.line, notice.message));
        if (!entry) return nb::none();
        if (entry->title_line != 0) notices_.push_back(at_line(entry->title_line, "taken as a title"));
        if (entry->record) return parts_of(std::move(*entry->record));
        return nb::cast(at_line(entry->line, entry->record.error().message));
    }

    // What the last call of next() passed over.
    [[nodiscard]] std::vector<std::string> notices() const { return notices_; }

private:
    ChunkBuffer buffer_;
    std::istream stream_{&buffer_};
    RecordReader reader_;
    std::vector<std::string> notices_;
};

std::size_t variations_in(const Record& record) {
    std::size_t count = 0;
    for (const auto& [ply, note] : record.notes) count += note.variations.size();
    return count;
}

std::string write_pgn(const RecordParts& parts) {
    const Record record = record_of(parts);
    std::string text = to_pgn(record);
    // Variations are written as they are given, and could spoil the file. So could text past a reader's limits.
    const bool is_large = 2 * record.tags.size() > max_record_tags || text.size() > max_record_line_bytes;
    if (variations_in(record) == 0 && !is_large) return text;
    const auto entries = read_entries(text);
    for (const Entry& entry : entries) {
        if (!entry.record) refuse("the game could not be read back: " + entry.record.error().message);
    }
    if (entries.size() != 1 || entries.front().record->game.moves() != record.game.moves() ||
        variations_in(*entries.front().record) != variations_in(record)) {
        refuse("the game could not be read back: a variation must be turns, with its brackets in pairs");
    }
    return text;
}

}  // namespace

Record record_of(const RecordParts& parts) {
    const auto& [game, headers, notes] = parts;
    Record record{Game{game.rules(), game.start()}};
    for (const auto& [name, value] : headers) {
        if (!record.tag(name).empty() && to_lower(name) != "variant") {
            refuse(fmt::format("the header {} is there twice; letter case does not count", quote(name)));
        }
        if (const auto fault = apply_tag(record, {name, value})) refuse(fault->message);
        if (record.game.rules().normalised() != game.rules().normalised() || record.game.start() != game.start()) {
            refuse(fmt::format("the header {} does not agree with the board", quote(name)));
        }
        if (to_lower(name) == "result" && record.result == "*" && value != "*") {
            refuse("the result must be 1-0, 0-1, 1/2-1/2 or *, not " + quote(value));
        }
    }
    record.game = game;
    for (const auto& [ply, note] : notes) {
        if (ply < 0 || ply > std::ssize(game.moves())) {
            refuse(fmt::format("there is a note for ply {}, but the game has {}", ply, game.moves().size()));
        }
        const auto& [comment, glyph, variations] = note;
        if (glyph < 0 || glyph > 999'999) refuse(fmt::format("a nag must be from 0 to 999999, not {}", glyph));
        if (glyph > 0 && ply == 0) refuse("notes[0] follows no turn, so it can have no nag");
        record.notes[ply] = {comment, glyph, variations};
    }
    return record;
}

void bind_records(nb::module_& module) {
    nb::class_<Reader>(module, "Reader")
        .def(nb::init<nb::callable, const std::optional<Rules>&, const std::optional<std::string>&>(), "read"_a,
             "rules"_a.none(), "input_format"_a.none())
        .def("next", &Reader::next)
        .def("notices", &Reader::notices);
    module.def("write_pgn", write_pgn);
}

}  // namespace merel::python
