#pragma once

#include <emscripten.h>

#include <exception>
#include <string>

#include "protocol/text/result.hpp"

// What the module gives JavaScript; src/module.ts is the other side.
#define MEREL_EXPORT extern "C" EMSCRIPTEN_KEEPALIVE const char*

namespace merel::wasm {

using Reply = Result<std::string>;

// Every export returns a string, which lasts until the next call: `+` and its value, or `-` and an error.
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

}  // namespace merel::wasm
