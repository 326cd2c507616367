#include <unistd.h>

#include "tests/tools/analyse/support.hpp"

namespace merel::analyse {
namespace {

// Presses keys and clicks as a reader would, and leaves what the page showed after each in place of the body.
constexpr std::string_view visitor_script = R"(<script>
const one = (selector) => document.querySelector(selector);
const all = (selector) => document.querySelectorAll(selector).length;
const press = (key) => document.body.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
const seen = [];
const look = () => seen.push([one('#card .turn').textContent, all('#scene [href="#black"]') + ' black',
                              all('#scene .advice') + ' arrows', one('#cursor').style.left].join(' / '));
const visit = (link) => { location.hash = one(link).hash; dispatchEvent(new Event('hashchange')); };
const totals = [one('h1'), ...one('#totals').rows[2].cells].map((cell) => cell.textContent).join(' ');
visit('#entries a');
const marks = `${all('#scene .choice.loss')} losing of ${all('#scene .choice')}`;
look();
for (const key of ['ArrowRight', 'End', 'ArrowRight', 'Home', 'N']) { press(key); look(); }
one('#moves a[href="#2"]').click();
look();
one('#graph .dot.blunder').click();
look();
seen.push(`${all('img')} images, ${all('script')} scripts, board ${one('#board').clientWidth > 300 ? 'large' : 'small'}`,
          one('h1 span').textContent, one('#card blockquote').textContent, totals, marks);
for (const key of ['L', 'L', 'Escape']) { press(key); look(); }
visit('#up');
visit('#entries a[href="#2/0"]');
seen.push(one('#card .turn').textContent, all('#scene .choice.estimate') + ' estimates');
document.body.textContent = seen.join('\n');
</script>)";

// Goes to each step from the list, as on a phone held either way. A window cannot be made so narrow, but a frame can.
constexpr std::string_view phones_page = R"(<iframe src="page.html" width="360" height="640"></iframe>
<iframe src="page.html" width="640" height="360"></iframe><script>
onload = () => document.body.textContent = [frames[0], frames[1]].map((phone) => {
  const all = (selector) => [...phone.document.querySelectorAll(selector)];
  const fits = (part) => {
    const box = part.getBoundingClientRect();
    const corners = [[box.left + 9, box.top + 4], [box.right - 9, box.bottom - 4]];
    return corners.every(([x, y]) => part.contains(phone.document.elementFromPoint(x, y)));
  };
  const steps = all('#moves a').filter((turn) => {
    turn.scrollIntoView();
    turn.click();
    return all('#board, #card h2, #card .reason, #controls').every(fits);
  });
  return `${steps.length} steps fit, board ${all('#board')[0].clientWidth >= 280 ? 'large' : 'small'}`;
}).join('; ');
</script>)";

class ReportPage : public ShellTest {
protected:
    void SetUp() override {
        shell("command -v google-chrome || command -v chromium || command -v chromium-browser");
        browser_ = trimmed(out);
        if (browser_.empty()) GTEST_SKIP() << "install chromium to run this test";
    }

    // The command that prints the page as its scripts leave it.
    [[nodiscard]] std::string open(const std::string& page) const {
        return "timeout 300 " + browser_ + (geteuid() == 0 ? " --no-sandbox" : "") +
               " --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
               " --disable-component-update --disable-sync --allow-file-access-from-files --user-data-dir=profile"
               " --dump-dom \"file://$PWD/" +
               page + '"';
    }

private:
    std::string browser_;
};

TEST_F(ReportPage, APhoneShowsTheBoardAndTheWordsTogether) {
    test::write_file(folder.path() / "phones.html", phones_page);
    ASSERT_EQ(shell("analyse -o page.html && " + open("phones.html"), "1. d1 c4 2. g1 d6 3. a1xd6 b4"), 0) << err;
    EXPECT_TRUE(contains(out, "6 steps fit, board large; 6 steps fit, board large")) << out;
}

TEST_F(ReportPage, StepsThroughAGameInABrowser) {
    test::write_file(folder.path() / "visitor", visitor_script);
    const std::string games =
        "[White \"<img src=x>\"]\n[FEN \"" + blunder_setup +
        "\"]\n1... b2-d2 {</template><script>0</script>} 2. g4-g7xd2 1-0\n[NMoveRule \"60\"]\n1. d6 *";
    ASSERT_EQ(shell("analyse --format html | cat - visitor >page.html && " + open("page.html"), games), 0) << err;

    const std::string start = "Black to move / 3 black / 0 arrows / 0%\n";
    const std::string blunder = "1... b2-d2 / 3 black / 1 arrows / 50%\n";
    const std::string end = "2. g4-g7xd2 / 2 black / 0 arrows / 100%\n";
    const std::string expected = start + blunder + end + end + start + blunder + end + blunder +
                                 "0 images, 2 scripts, board large\n&lt;img src=x&gt; – Black\n"
                                 "&lt;/template&gt;&lt;script&gt;0&lt;/script&gt;\n"
                                 "2 games Black 2 0 0 1 1 0 0 1\n48 losing of 51\n"
                                 "1... b2-d2 / 2 black / 0 arrows / 50%\n1... b2-d2 / 3 black / 0 arrows / 50%\n" +
                                 blunder + "White to move\n24 estimates";
    EXPECT_TRUE(contains(out, expected)) << out.substr(out.find("</head>") + 1);
}

}  // namespace
}  // namespace merel::analyse
