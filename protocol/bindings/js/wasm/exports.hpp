#pragma once

#include <emscripten.h>

#include <exception>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/notation/row_writer.hpp"
#include "protocol/text/result.hpp"

// What the module gives JavaScript; src/module.ts is the other side.
#define MEREL_EXPORT extern "C" EMSCRIPTEN_KEEPALIVE const char*
// For the calls of each ply: numbers in, a number out.
#define MEREL_DIRECT extern "C" EMSCRIPTEN_KEEPALIVE

namespace merel::wasm {

using Reply = Result<std::string>;

// Each MEREL_EXPORT returns a string, which lasts until the next call: `+` and its value, or `-` and an error.
template <typename Work>
const char* reply(const Work& work) {
    static std::string text;
    try {
        const Reply result = work();
        text = result ? '+' + *result : '-' + result.error().message;
    } catch (const std::exception& error) {
        text = std::string{'-'} + error.what();
    }
    return text.c_str();
}

// One that src/slots.ts has filled.
Game& game_in(int slot);

// JavaScript gives a list as text, with a line end after each item.
template <typename Item>
std::vector<Item> split_lines(std::string_view text) {
    std::vector<Item> items;
    for (auto end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
        items.emplace_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    return items;
}

// With the members that fill(RowWriter&) adds.
template <typename Fill>
std::string json_object(const Fill& fill) {
    std::string json;
    RowWriter row{json, RowFormat::jsonl};
    fill(row);
    row.end("");
    return json;
}

}  // namespace merel::wasm
