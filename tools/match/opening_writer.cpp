#include "tools/match/opening_writer.hpp"

#include <fmt/format.h>

#include "engine/platform/atomic_file.hpp"
#include "protocol/notation/notation.hpp"
#include "protocol/record/pgn_writer.hpp"

namespace merel::match {

bool write_openings(const Config& config, Console& console, const client::Interruption& interruption) {
    Openings openings{config.openings, config.rules, config.seed, &interruption};
    platform::AtomicFile file{config.openings_output, cannot_write(config.openings_output)};
    std::int64_t written = 0;
    for (; written != openings.size(); ++written) {
        interruption.sleep({});
        const Game& opening = openings.at(written);
        // Only asking for one more shows that a generator has run out.
        if (written == openings.size()) break;
        file.write(config.openings_as_pgn ? to_pgn({.game = opening}) : to_text(opening.current()) + "\n");
    }
    file.commit();
    console.progress(fmt::format("Wrote {} openings to {}\n", written, config.openings_output));
    const bool has_all = written == config.openings.count.value_or(written);
    if (!has_all) console.warn("there are no more of that kind");
    return has_all;
}

}  // namespace merel::match
