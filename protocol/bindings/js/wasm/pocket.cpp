// Pocket tables stay in JavaScript's memory, and are read from there; src/pocket.ts is the other side.
#include "protocol/bindings/js/wasm/pocket.hpp"

#include "engine/pocket/pocket_file.hpp"
#include "protocol/bindings/js/wasm/exports.hpp"
#include "protocol/session/table_folder.hpp"

// imports.js has it. Negative for an error.
extern "C" int merel_read_pocket(double offset, std::uint8_t* bytes, std::size_t size);

namespace merel::wasm {
namespace {

constexpr const char* given_name = "<bytes>";

std::size_t read_given(std::uint64_t offset, std::span<std::uint8_t> bytes) {
    const int size = merel_read_pocket(static_cast<double>(offset), bytes.data(), bytes.size());
    if (size < 0) throw std::system_error{std::make_error_code(std::errc::io_error)};
    return static_cast<std::size_t>(size);
}

}  // namespace

std::optional<pocket::Source> find_pocket(const std::string& table_path) {
    return table_path == given_name ? std::optional{pocket::Source{read_given, given_name}} : std::nullopt;
}

// Refuses a file by its first bytes and its size. Otherwise gives the value of TablePath that stands for it.
MEREL_EXPORT merel_check_pocket(const std::uint8_t* head, std::size_t head_size, double file_size) {
    return reply([&]() -> Reply {
        const pocket::Source start = pocket::Source::of_bytes({head, head_size}, given_name);
        const auto read = [&](std::uint64_t offset, std::span<std::uint8_t> bytes) {
            return offset == 0 ? start.read(0, bytes) : static_cast<double>(offset) < file_size ? bytes.size() : 0;
        };
        try {
            static_cast<void>(pocket::read_header({read, given_name}));
        } catch (const tables::TableError& refusal) {
            return Error{to_text(refusal.problem)};
        }
        return std::string{given_name};
    });
}

}  // namespace merel::wasm
