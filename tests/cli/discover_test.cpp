#include "support/catch.hpp"
#include "support/process.hpp"

#include "motes/io/png.hpp"
#include "motes/io/scene_file.hpp"

#include <algorithm>
#include <map>
#include <set>

using namespace motes;
using namespace motes::test;

namespace {

class DiscoverFolder : public ScratchFolder {
public:
    /// The words of `motes discover` with small trials and these arguments, which hold no quotes.
    static std::vector<std::string> command(const std::string& arguments) {
        std::vector<std::string> words{MOTES_PROGRAM, "discover", "--trial-size", "200"};
        std::istringstream stream(arguments);
        for (std::string word; stream >> word;) words.push_back(word);
        return words;
    }

    Finished call(const std::string& arguments) const { return run(command(arguments), path()); }

    /// The files, by name, of a search without pictures that must succeed.
    std::map<std::string, std::string> search(const std::string& arguments, const std::string& out) const {
        const Finished finished = call(arguments + " --no-pictures --out " + out);
        INFO(finished.errors);
        REQUIRE(finished.status == 0);
        return files_in(out);
    }

    std::map<std::string, std::string> files_in(const std::string& folder) const {
        std::map<std::string, std::string> files;
        for (const auto& entry : std::filesystem::directory_iterator(*this / folder))
            if (entry.is_regular_file()) files[entry.path().filename().string()] = contents(entry.path());
        return files;
    }
};

std::set<std::string> scene_texts(const std::map<std::string, std::string>& files) {
    std::set<std::string> texts;
    for (const auto& [name, text] : files)
        if (name.ends_with(".toml")) texts.insert(text);
    return texts;
}

} // namespace

TEST_CASE("discover writes scenes, thumbnails, a contact sheet and a table") {
    const DiscoverFolder folder;
    REQUIRE(folder.call("--trials 5 --keep 2 --seed 3 --out new/finds").status == 0);
    const auto files = folder.files_in("new/finds");
    CHECK(files.size() == 6);
    const std::string name = io::parse_scene(files.at("find-02.toml")).name;
    CHECK_FALSE(name.empty());
    CHECK(name != io::parse_scene(files.at("find-01.toml")).name);
    CHECK(files.at("finds.csv").starts_with("rank,file,score,"));
    CHECK_THAT(files.at("finds.csv"), has_text("\n2,find-02.toml,0."));

    const Image second = io::decode_png({"thumbnail", files.at("find-02.png")});
    const Image sheet = io::decode_png({"sheet", files.at("contact-sheet.png")});
    const auto middle_row = std::span(second.rgba).subspan(4 * second.width * (second.height / 2), 4 * second.width);
    CHECK(std::set(middle_row.begin(), middle_row.end()).size() > 10);
    CHECK_FALSE(std::ranges::search(sheet.rgba, middle_row).empty());
    CHECK(sheet.width > 2 * second.width);
}

TEST_CASE("discover writes the same bytes on any thread count") {
    const DiscoverFolder folder;
    CHECK(folder.search("--trials 40 --threads 1", "one") == folder.search("--trials 40 --threads 3", "three"));
}

TEST_CASE("discover breeds from a source") {
    const DiscoverFolder folder;
    const auto files = folder.search("classic --set species.red.count=100 --trials 2", "out");
    const Scene scene = io::parse_scene(files.at("find-01.toml"));
    CHECK(scene.space.size == glm::vec2(2, 2));
    CHECK(scene.species.at(0).count == 100);
}

TEST_CASE("discover --merge joins searches, in any order and with no find twice") {
    const DiscoverFolder folder;
    std::set<std::string> both = scene_texts(folder.search("--trials 3 --seed 1", "a"));
    both.merge(scene_texts(folder.search("--trials 3 --seed 2", "b")));
    const auto merged = folder.search("--merge a b a", "all");
    CHECK(merged.size() == 6 + 1);
    CHECK(scene_texts(merged) == both);
    CHECK(folder.search("--merge b a", "reversed") == merged);
    CHECK(folder.search("--merge a b --keep 1", "best").at("find-01.toml") == merged.at("find-01.toml"));
}

TEST_CASE("discover sets earlier finds aside, and leaves other files alone") {
    const DiscoverFolder folder;
    const auto first = folder.search("--trials 3", "out");
    folder.write("out/find-me.toml", "mine");
    const auto second = folder.search("--trials 1 --seed 2", "out");
    CHECK(folder.files_in("out/earlier") == first);
    CHECK(second.size() == 3);
    CHECK(second.at("find-me.toml") == "mine");
}

TEST_CASE("Ctrl+C keeps what discover has found") {
    const DiscoverFolder folder;
    // Nothing shows when the first trial has ended, so a signal that came too soon is sent later the next time.
    Finished finished;
    for (auto delay = std::chrono::milliseconds(200); delay < std::chrono::minutes(1); delay *= 2) {
        Process process(DiscoverFolder::command("--trials 1e9 --keep 1 --threads 1 --out out"), folder.path());
        std::this_thread::sleep_for(delay);
        process.signal(SIGINT);
        finished = process.wait();
        if (std::filesystem::exists(folder / "out/finds.csv")) break;
    }
    CHECK(finished.status == 1);
    CHECK_THAT(finished.errors, has_text("stopped early"));
    CHECK(folder.files_in("out").size() == 4);
}

TEST_CASE("discover refuses bad input before it searches") {
    const DiscoverFolder folder;
    folder.write("broken/find-01.toml", "format = 1\n[forces]\nstrenth = 1\n");
    folder.write("empty/notes.txt", "");
    const std::map<std::string, std::string> complaints{
        {"--trials 0 --out out", "--trials"},           {"--keep 0 --out out", "--keep"},
        {"mesh --out out", "forces.strength is 0"},     {"--set forces.strength=1 --out out", "SOURCE"},
        {"empty broken --out out", "--merge"},          {"--merge --out out", "folders"},
        {"--merge missing --out out", "missing"},       {"--merge empty --out out", "nothing to join"},
        {"--merge broken --out out", "find-01.toml:3"}, {"--trials 1e9 --out empty/notes.txt", "notes.txt"},
    };
    for (const auto& [arguments, complaint] : complaints) {
        INFO(arguments);
        const Finished finished = folder.call(arguments);
        CHECK(finished.status == 2);
        CHECK_THAT(finished.errors, has_text(complaint));
    }
    CHECK_FALSE(std::filesystem::exists(folder / "out"));
}
