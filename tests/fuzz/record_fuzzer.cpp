#include <cstdint>
#include <cstdlib>

#include "protocol/record/pgn_writer.hpp"
#include "protocol/record/reader.hpp"
#include "protocol/record/tags.hpp"
#include "protocol/text/unicode.hpp"

// Any file. A refusal must be fit to print, and whatever is accepted must come back the same from its PGN.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace merel;
    for (const Entry& entry : read_entries({reinterpret_cast<const char*>(data), size})) {
        if (entry.line == 0) std::abort();
        if (!entry.record) {
            const std::string& message = entry.record.error().message;
            if (message.empty() || printable(message) != message) std::abort();
            continue;
        }
        const Record& record = *entry.record;
        const auto again = read_entries(to_pgn(record));
        if (again.size() != 1 || !again[0].record) std::abort();
        const Record& reopened = *again[0].record;
        if (reopened.game.history() != record.game.history() || reopened.game.rules() != record.game.rules() ||
            reopened.result != final_result(record)) {
            std::abort();
        }
    }
    return 0;
}
