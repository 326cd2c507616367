// The features of run.py, through libmerel.
#include <merel.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace {

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

void require(bool holds, const char* message) {
    if (holds) return;
    std::fprintf(stderr, "driver: %s\n", message);
    std::exit(1);  // NOLINT(concurrency-mt-unsafe)
}

class Driver {
public:
    Driver(std::vector<std::string> lines, int size, const char* tables)
        : lines_(std::move(lines)),
          size_(size),
          tables_(merel_tables_open(tables, nullptr, &error_), merel_tables_free) {
        require(tables_ != nullptr, error_.message);
        for (const std::string& line : lines_) text_ += line + '\n';
        send(std::string{"setoption TablePath <empty>"});
        folder_ = tables;
    }

    // The work, and the items in it.
    std::pair<std::function<void()>, int> work(const std::string& feature) {
        for (const char* at_end : {"undo", "position", "state", "copy"}) {
            if (feature == at_end) replay();
        }
        if (feature == "pgn") send("setoption NMoveRule 0\nposition startpos moves " + joined());
        if (feature == "probe-moves") send("setoption TablePath " + folder_);
        const std::map<std::string, std::pair<std::function<void()>, int>> works{
            {"ply", {[&] { replay(); }, size_}},
            {"undo", {[&] { merel_game_undo(game_.get()), play(lines_.back()); }, 1}},
            {"position", {[&] { merel_game_position(game_.get(), buffer_.data(), buffer_.size()); }, 1}},
            {"state", {[&] { merel_game_state(game_.get(), buffer_.data(), buffer_.size()); }, 1}},
            {"copy", {[&] { merel_game_free(merel_game_copy(game_.get(), nullptr)); }, 1}},
            {"pgn", {[&] { send("pgn"); }, 1}},
            {"record", {[&] { read_record(); }, 1}},
            {"ending", {[&] { probe(); }, size_}},
            {"probe", {[&] { probe(); }, size_}},
            {"probe-moves",
             {[&] { each([&](int at) { send("position fen " + lines_[at] + "\nprobe moves"); }); }, size_}},
            {"search", {[&] { search(searcher_.get(), lines_[0].c_str(), size_); }, 1}},
            {"hint", {[&] { send("position fen " + lines_[0] + "\nhint nodes " + lines_[1]); }, 1}},
            {"review", {[&] { read_record(), send("review nodes 10000"); }, size_}},
            {"puzzle", {[&] { each([&](int at) { send("puzzle seed " + std::to_string(at + 1)); }); }, size_}},
            {"start", {[&] { each([&](int) { search(new_searcher().get(), nullptr, 0); }); }, size_}},
        };
        return works.at(feature);
    }

private:
    static Owned<merel_searcher> new_searcher() { return {merel_searcher_new(0, 0, nullptr), merel_searcher_free}; }

    void check(merel_status status) const { require(status == MEREL_OK, error_.message); }
    void play(const std::string& turn) { check(merel_game_play(game_.get(), turn.c_str(), &error_)); }
    void send(const std::string& commands) { check(merel_session_send(session_.get(), commands.c_str(), &error_)); }
    void read_record() { check(merel_session_send_record(session_.get(), text_.c_str(), &error_)); }

    void each(const std::function<void(int)>& step) const {
        for (int at = 0; at < size_; ++at) step(at);
    }

    [[nodiscard]] std::string joined() const {
        std::string turns;
        for (const std::string& line : lines_) turns += line + ' ';
        return turns;
    }

    void replay() {
        merel_rules rules = merel_default_rules();
        rules.no_mill_limit = 0;
        game_.reset(merel_game_new(nullptr, &rules, nullptr));
        for (const std::string& turn : lines_) {
            merel_game_moves(game_.get(), moves_.data(), moves_.size());
            play(turn);
            merel_game_result(game_.get());
        }
    }

    void probe() {
        for (const std::string& position : lines_) {
            game_.reset(merel_game_new(position.c_str(), nullptr, nullptr));
            merel_full_value value;
            check(merel_probe(tables_.get(), game_.get(), &value, &error_));
        }
    }

    // To depth 1 if no nodes are given.
    void search(merel_searcher* searcher, const char* position, std::uint64_t nodes) {
        game_.reset(merel_game_new(position, nullptr, nullptr));
        if (nodes > 0) merel_searcher_clear(searcher);
        const merel_search_options options{.depth = nodes > 0 ? 0 : 1, .nodes = nodes};
        merel_line best;
        check(merel_search(searcher, game_.get(), &options, &best, &error_));
    }

    merel_error error_{};
    std::vector<std::string> lines_;
    int size_;
    std::string text_;
    std::string folder_;
    std::vector<char> buffer_ = std::vector<char>(1 << 20);
    std::array<merel_move, MEREL_MAX_MOVES> moves_{};
    Owned<merel_game> game_{nullptr, merel_game_free};
    Owned<merel_tables> tables_;
    Owned<merel_searcher> searcher_ = new_searcher();
    Owned<merel_session> session_{merel_session_new([](const char*, void*) {}, nullptr, nullptr), merel_session_free};
};

}  // namespace

int main(int argc, char** argv) {
    require(argc == 5, "give the feature, the input, its size and the tables");
    const std::string feature = argv[1];
    std::vector<std::string> lines;
    std::ifstream input{argv[2]};
    for (std::string line; std::getline(input, line);) lines.push_back(line);
    Driver driver{lines, std::stoi(argv[3]), argv[4]};
    const auto [work, items] = driver.work(feature);
    for (int rounds = 1;; rounds *= 2) {
        const std::clock_t start = std::clock();
        for (int round = 0; round < rounds; ++round) work();
        const double spent = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        if (spent < 0.1 && feature != "ending" && !feature.starts_with("probe")) continue;
        std::printf("%g\n", spent / rounds / items);
        return 0;
    }
}
