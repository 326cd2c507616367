#pragma once

#include <algorithm>
#include <new>
#include <span>
#include <stdexcept>

#include "engine/tables/sources.hpp"
#include "engine/tables/tablebase.hpp"
#include "protocol/bindings/c/merel.h"
#include "protocol/notation/notation.hpp"

struct merel_game {
    merel::Game game;
};

struct merel_tables {
    std::shared_ptr<const merel::Tablebase> tablebase;
    merel::TableSources sources;
};

// What the C functions share: inside them a failure is an exception, and guarded() turns it into a value.
namespace merel::c {

class Failure : public std::runtime_error {
public:
    explicit Failure(const std::string& message, merel_status cause = MEREL_BAD_INPUT)
        : std::runtime_error(message), status(cause) {}
    merel_status status;
};

// As snprintf does.
inline std::size_t copy_text(std::string_view text, std::span<char> buffer) {
    if (!buffer.empty()) buffer[text.copy(buffer.data(), buffer.size() - 1)] = '\0';
    return text.size();
}

template <typename Work>
merel_status guarded(merel_error* error, const Work& work) noexcept {
    const auto report = [error](merel_status status, const char* message) {
        if (error != nullptr) {
            error->status = status;
            copy_text(message, error->message);
        }
        return status;
    };
    try {
        work();
        return report(MEREL_OK, "");
    } catch (const Failure& failure) {
        return report(failure.status, failure.what());
    } catch (const std::bad_alloc&) {
        return report(MEREL_NO_MEMORY, "the machine cannot give that much memory");
    } catch (const std::exception& failure) {
        return report(MEREL_FAILED, failure.what());
    } catch (...) {
        return report(MEREL_FAILED, "a callback threw an exception");
    }
}

// Null if `make` throws.
template <typename Make>
auto guarded_new(merel_error* error, const Make& make) noexcept {
    decltype(make()) made = nullptr;
    guarded(error, [&] { made = make(); });
    return made;
}

template <typename T>
T& required(T* pointer, const char* name) {
    if (pointer == nullptr) throw Failure{std::string{name} + " is NULL"};
    return *pointer;
}

template <typename T>
T accepted(Result<T> result) {
    if (!result) throw Failure{result.error().message};
    return std::move(*result);
}

inline merel_move to_c(Move move) {
    merel_move converted{};
    copy_text(to_text(move), converted.text);
    return converted;
}

[[nodiscard]] Rules rules_of(const merel_rules* rules);
// Refuses tables for other rules than the game's.
[[nodiscard]] const std::shared_ptr<const Tablebase>& tables_for(const Game& game, const merel_tables& tables);

}  // namespace merel::c
