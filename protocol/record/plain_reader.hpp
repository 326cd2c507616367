#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "protocol/record/list_reader.hpp"
#include "protocol/record/sanmill_settings.hpp"

namespace merel {

// Reads lines as people type and paste them. Each is a remark, a position, a setting, turns or prose.
class PlainReader {
public:
    PlainReader(EntryQueue& entries, GameSplitter& games, ListReader& lists, const Rules& rules)
        : entries_(entries), games_(games), lists_(lists), settings_(rules) {}

    // The first line, which it leaves in the queue.
    void read(LineQueue& lines);
    void read_fence();
    // From here on, prose that stands apart from the entries is no fault.
    void expect_prose() { expects_prose_ = true; }
    // Another reader has had a line.
    void end_settings() { settings_.end_block(); }
    void finish();

private:
    void read_remark(const InputLine& line);
    void check_turns_under_position(const RecordLine& turns, std::size_t line);
    bool read_position(const InputLine& line, std::string_view text);
    bool read_setting(const InputLine& line);
    void read_prose(const InputLine& line, std::string_view text, const RecordLine& tokens);
    [[nodiscard]] bool numbers_first_reply(const RecordLine& tokens, LineQueue& lines) const;

    EntryQueue& entries_;
    GameSplitter& games_;
    ListReader& lists_;
    SanmillSettings settings_;
    std::optional<Setup> position_;  // the last one, unless it had turns
    std::size_t position_line_ = 0;
    std::size_t game_heading_line_ = 0;  // of a remark such as "## Game 2"
    bool expects_prose_ = false;
    bool in_fence_ = false;
    bool in_column_ = false;  // under a heading such as "moves"
    bool gold_token_ = false;
    bool in_page_foot_ = false;  // of a GoldToken page, from "Quick Jump" on
};

}  // namespace merel
