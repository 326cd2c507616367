// What becomes of a PGN file's bytes. No engine runs, so every cut can be tried.
#include <sstream>

#include "protocol/record/pgn_writer.hpp"
#include "protocol/record/reader.hpp"
#include "tests/tools/match/support.hpp"
#include "tools/match/archive.hpp"
#include "tools/match/stored_game.hpp"

namespace merel::match {
namespace {

Identity identity(const std::string& match = "id", const std::string& setup = "setup") {
    return {match, setup, {{"build", "a"}, {"build", "b"}}};
}

class Archives : public MatchFixture {
protected:
    Record game(int number, const Identity& run) const {
        Record record =
            new_record(config_, run, config_.schedule().fixture(number), test::game_from("", "d6 a1 b6 g1 f6xa1"));
        record.notes[5].comment = "Draw; 1-0 was near, which takes more than one line of the file to tell";
        record.result = "1/2-1/2";
        return record;
    }

    // Adds games up to number `last`, and returns the numbers of those that it found.
    std::string open(bool resume, int last = 0, const Identity& wanted = identity()) {
        config_.resume = resume;
        std::string found;
        Archive archive{config_, wanted, console_};
        for (const auto& restored : archive.take_restored_games()) found += std::to_string(restored.first);
        for (int number = static_cast<int>(found.size()) + 1; number <= last; ++number)
            archive.add(game(number, archive.run()));
        return found;
    }

    [[nodiscard]] std::string bytes() const { return read_file("games.pgn"); }
    void set_bytes(const std::string& text) const { write_file("games.pgn", text); }

    Config config_ = config_of("-engine name=a -engine name=b -each depth=1 -pgnout games.pgn");
    const std::string first_ = to_pgn(game(1, identity()));
    const std::string second_ = to_pgn(game(2, identity()));
    std::ostringstream output_;
    Console console_{output_, output_};
};

TEST_F(Archives, ResumingAfterAKillAtAnyByteRestoresTheFile) {
    const std::string whole = first_ + second_;
    for (std::size_t size = 0; size <= whole.size(); ++size) {
        set_bytes(whole.substr(0, size));
        open(true, 2);
        // With nothing to add, it does not even end the last line.
        ASSERT_EQ(bytes(), size >= whole.size() - 2 ? whole.substr(0, size) : whole) << size;
    }
    set_bytes(first_ + second_.substr(0, 90) + std::string(300, '\0'));
    EXPECT_EQ(open(true, 2), "1");
    EXPECT_EQ(bytes(), whole);
}

TEST_F(Archives, ANewRunRemovesNothingAndStandsApartFromAHalfGame) {
    for (std::size_t size = 0; size < second_.size(); ++size) {
        const std::string before = first_ + second_.substr(0, size);
        set_bytes(before);
        open(false, 1);
        ASSERT_TRUE(bytes().starts_with(before)) << size;
        const std::vector<Entry> entries = read_entries(bytes(), as_pgn({}));
        ASSERT_TRUE(entries.back().record) << size;
        ASSERT_EQ(to_pgn(*entries.back().record), to_pgn(game(1, identity("id.2")))) << size;
    }
}

TEST_F(Archives, RemarksLineEndsAndOtherProgramsGamesStay) {
    const std::string others_half = to_pgn(game(1, identity("other"))).substr(0, first_.size() - 12);
    for (const std::string& ending :
         Strings{"", "; a remark", "Looks good\n", "{a remark}\n", "% a { brace\n", "[sic]", "1. d6 f4",
                 "[Event \"Club\"]\n[White \"x\"]\n\n1. d6 f4", "[Event \"Club\"]\n", others_half}) {
        for (const std::string line_end : {"\n", "\r\n", "\r"}) {
            const std::string before = "\xEF\xBB\xBF" + replaced(first_ + second_ + ending, "\n", line_end);
            SCOPED_TRACE(quote(ending) + quote(line_end));
            for (const bool resume : {true, false}) {
                set_bytes(before);
                EXPECT_EQ(open(resume, 3), resume ? "12" : "");
                EXPECT_TRUE(bytes().starts_with(before));
                EXPECT_EQ(open(true), "123");
            }
        }
    }
}

TEST_F(Archives, AHalfGameGoesWhateverItsLineEndsButNotWithARemarkAfterIt) {
    const std::string half = second_.substr(0, second_.find("near"));
    set_bytes(replaced(first_ + half, "\n", "\r\n"));
    EXPECT_EQ(open(true), "1");
    EXPECT_EQ(bytes(), replaced(first_, "\n", "\r\n"));

    set_bytes(first_ + half + "\nthe disk was full\n");
    open(true);
    EXPECT_EQ(bytes(), first_ + half + "\nthe disk was full\n");
}

TEST_F(Archives, AWholeGameStaysThoughAnEditHasSpoiltIt) {
    const std::string before = first_ + replaced(second_.substr(0, second_.size() - 2), "g1", "g9");
    set_bytes(before);
    EXPECT_EQ(open(true, 2), "1");
    EXPECT_EQ(bytes(), before + "\n\n" + second_);
    EXPECT_TRUE(has_text(output_.str(), "not counted"));
}

TEST_F(Archives, ARefusalChangesNothing) {
    const std::string before = first_ + second_.substr(0, 60);
    set_bytes(before);
    EXPECT_TRUE(has_text(error_from([&] { return open(true, 0, identity("other")); }), "no game in"));
    EXPECT_TRUE(has_text(error_from([&] { return open(true, 0, identity("id", "other")); }), "other engine settings"));
    EXPECT_EQ(bytes(), before);
    set_bytes("\xFF\xFE[");
    EXPECT_TRUE(has_text(error_from([&] { return open(false, 1); }), "save it as UTF-8"));
    EXPECT_EQ(bytes(), "\xFF\xFE[");
}

TEST_F(Archives, EachRunIsResumedByItself) {
    open(false, 2);
    open(false, 1, identity("id", "other"));
    EXPECT_EQ(open(true), "12");
    EXPECT_EQ(open(true, 0, identity("id", "other")), "1");
    open(false);
    EXPECT_EQ(open(true), "");
    EXPECT_EQ(open(true, 3), "");
    EXPECT_EQ(open(true), "123");
    config_.saved_run = "id";
    EXPECT_EQ(open(true), "12");
    // The first run of another match, which ends no game either.
    open(false, 0, identity("other"));
    EXPECT_EQ(open(true, 0, identity("other")), "");
}

TEST_F(Archives, OldGamesAreReplacedOnlyByANewOne) {
    open(false, 2);
    config_.pgn.append = false;
    open(false);
    EXPECT_EQ(games().size(), 2);
    EXPECT_EQ(open(true, 1), "");
    EXPECT_EQ(bytes(), first_);
    EXPECT_EQ(open(true, 2), "1");
    EXPECT_EQ(bytes(), first_ + second_);
}

TEST_F(Archives, GamesFollowAFileThatAnEditorSavesAnew) {
    Archive archive{config_, identity(), console_};
    archive.add(game(1, archive.run()));
    write_file("edited", first_ + "; so far so good");
    fs::rename("edited", "games.pgn");
    archive.add(game(2, archive.run()));
    EXPECT_EQ(bytes(), first_ + "; so far so good\n\n" + second_);
}

}  // namespace
}  // namespace merel::match
