#include "tools/play/last_game.hpp"

#include <fmt/format.h>

#include "engine/platform/folders.hpp"
#include "protocol/record/pgn_writer.hpp"

namespace merel::play {
namespace {

PlaySession read_last_game() { return {{}, GameReader{LastGame::path(), ReadOptions{Rules{}}}.record()}; }

}  // namespace

std::filesystem::path LastGame::path() {
    const std::filesystem::path state = platform::user_state_folder();
    return state.empty() ? state : state / "merel" / "last-game.pgn";
}

bool LastGame::is_unfinished() {
    try {
        return !read_last_game().is_over();
    } catch (const std::runtime_error&) {
        return false;
    }
}

PlaySession LastGame::resume() {
    if (!std::filesystem::exists(path())) {
        throw std::runtime_error{"there is no last game to resume; name a file, as in --resume game.pgn"};
    }
    if (content_of(path()) == FileContent::one_game) file_.adopt(path());
    return read_last_game();
}

// Returns where to write.
std::filesystem::path LastGame::make_room() {
    if (file_.is(file_.path())) return file_.path();
    const std::filesystem::path folder = path().parent_path();
    std::filesystem::create_directories(folder);
    const FileContent content = content_of(path());
    if (content == FileContent::nothing) return path();
    std::filesystem::path spare = unused_file_name(folder / "unfinished-game");
    if (content == FileContent::other_work) return spare;
    if (is_unfinished()) {
        std::filesystem::rename(path(), spare);
        set_aside_ += fmt::format("An earlier game is unfinished. Carry on with it: {}\n", command_to_play(spare));
    }
    return path();
}

void LastGame::keep(const PlaySession& session) {
    if (session.is_puzzle() || session.game().moves().empty() || path().empty()) return;
    try {
        file_.write(make_room(), to_pgn(session.record(fen_format_)));
        const std::string command = file_.path() == path() ? "merel play --resume" : command_to_play(file_.path());
        kept_ = session.is_over() ? "" : fmt::format("The game is kept. Carry on with: {}\n", command);
    } catch (const std::runtime_error& error) {
        kept_ = fmt::format("The game was not kept: {}\n", error.what());
    }
}

}  // namespace merel::play
