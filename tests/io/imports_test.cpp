#include "opening.hpp"

#include "motes/io/limits.hpp"

#include <cmath>

using namespace motes;
using namespace motes::test;

TEST_CASE("a tom-mohr save is turned y up and given matching physics") {
    const io::Document document = opened(zipped(tom_mohr_entries()), "snakes.zip");
    const Scene& scene = document.world.scene;
    CHECK(scene.name == "snakes");
    CHECK(scene.space.size == glm::vec2(1, 1));
    CHECK(scene.space.boundary == Boundary::wrap);
    CHECK(scene.space.damping == Approx(21.40050));
    CHECK(scene.forces.strength == Approx(0.306840));
    CHECK(scene.forces.repulsion_radius.at(0, 0) == Approx(0.03));
    CHECK(values_of(scene.forces.matrix) == std::vector<float>{0.5, -1, 0.25, 1e-4F});
    REQUIRE(document.world.particles.size() == 2);
    CHECK(document.world.particles[0].position == glm::vec3(0.5, 0.75, 0));
    CHECK(document.world.particles[0].velocity == glm::vec3(0, -0.01F, 0));
    CHECK(document.world.particles[1].species == 1);
    CHECK(has_note(document, "tom-mohr"));
}

TEST_CASE("each entry of a tom-mohr save is optional, and what stands in for it is noted") {
    const std::vector<std::string> notes{"no physics", "no matrix", "no particles"};
    for (std::size_t missing = 0; missing < notes.size(); ++missing) {
        Entries entries = tom_mohr_entries();
        entries.erase(entries.begin() + static_cast<std::ptrdiff_t>(missing));
        for (auto& entry : entries) entry.first = "zipped again/" + entry.first;
        const io::Document document = opened(zipped(entries));
        CHECK(document.world.scene.species.size() == 2);
        CHECK(has_note(document, notes[missing]));
    }
    const io::Document clamped = opened(zipped({{"physics.toml", "boundaries = \"clamped\"\nfriction = 0"}}));
    CHECK(clamped.world.scene.space.boundary == Boundary::bounce);
    CHECK(has_note(clamped, "not exact"));
    CHECK(has_note(clamped, "was raised"));
    const io::Document more = opened(zipped({{"physics.toml", "dt = 1"}, {"img.png", ""}, {"walls.tsv", ""}}));
    CHECK(has_note(more, "left out: \"dt\"."));
    CHECK(has_note(more, "left out: walls.tsv."));
}

TEST_CASE("a bad archive is refused") {
    Entries entries = tom_mohr_entries();
    entries[2].second += "0.1\t0.1\t0\t0\t2\n";
    CHECK_THAT(refusal_of(zipped(entries), "a.zip"), has_text("a.zip/particles.tsv:4: species"));
    CHECK_THAT(refusal_of(zipped({{"letter.txt", "Hello"}})), has_text("neither"));
    CHECK_THAT(refusal_of(zipped({{"particles.tsv", std::string(2 * io::max_text_bytes, '\n')}})),
               has_text("would unpack to 16 MiB"));
    entries.clear();
    while (entries.size() <= io::max_archive_entries) entries.emplace_back(std::to_string(entries.size()), "");
    CHECK_THAT(refusal_of(zipped(entries)), has_text("1001 entries"));
}

TEST_CASE("a hunar4321 model is mapped to the flat law") {
    const io::Document document = opened(sample_hunar_model);
    const Scene& scene = document.world.scene;
    CHECK(scene.forces.law == ForceLaw::flat);
    CHECK(scene.forces.matrix.at(0, 1) == -0.2F);
    CHECK(scene.forces.matrix.at(3, 3) == -0.085F);
    CHECK(scene.forces.attraction_radius.at(1, 2) == 150);
    CHECK(scene.forces.repulsion_radius.at(1, 2) == 6);
    CHECK(scene.forces.repulsion_radius.at(0, 3) == 4);
    CHECK(scene.space.damping == Approx(166.3553));
    CHECK(scene.species[0].name == "green");
    CHECK(scene.species[3].name == "yellow");
    CHECK(scene.species[3].count == 14);
    CHECK(scene.species[3].color == rgb(0xe6e633));
    CHECK(has_note(document, "collapse to dots"));
    CHECK(has_note(opened("Model 7\n" + sample_hunar_model), "line 1 (\"Model 7\")"));

    CHECK(opened(with(with(sample_hunar_model, " ", "\r\n"), ".", ",")).world == document.world);
    CHECK(std::isfinite(opened(with(sample_hunar_model, " 0.5", " 1")).world.scene.space.damping));
    CHECK_THAT(refusal_of(with(sample_hunar_model, " 14 ", " -14 ")), has_text("a count"));
    CHECK_THAT(refusal_of(repeated("1.5 ", 144)), has_text("fork"));
}

TEST_CASE("a Sandbox Science preset brings its forces, radii and colours") {
    const io::Document document = opened(sample_sandbox_preset);
    const Scene& scene = document.world.scene;
    CHECK(scene.name == "Orbit");
    CHECK(values_of(scene.forces.matrix) == std::vector<float>{0.5, -1, 0.25, 0});
    CHECK(scene.forces.repulsion_radius.at(1, 0) == 16);
    CHECK(scene.forces.attraction_radius.at(0, 1) == 40);
    CHECK(scene.species[1].color == rgb(0x00ff80));
    CHECK(std::exp(-scene.space.damping * scene.time.dt) == Approx(0.7));
    CHECK(scene.space.size == glm::vec2(1920, 1080));
    CHECK(population(scene) == 64'000);
    CHECK(has_note(document, "friction"));
    CHECK(has_note(opened(with(sample_sandbox_preset, "\"v\"", "\"walls\": 2, \"v\"")), "left out: \"walls\""));
    const io::Document wordy =
        opened(R"({"meta": {"name": ")" + repeated("ü", 600) + R"("}, "matrices": {"forces": [[1]]}})");
    CHECK(wordy.world.scene.name == repeated("ü", 500));
    CHECK(has_note(wordy, "name was cut"));
    CHECK(opened("```json\n" + sample_sandbox_preset + "\n```\n").world.scene == scene);
    for (const std::string& form : saved_every_way("// mine\n" + sample_sandbox_preset + "\n"))
        CHECK(opened(form).world.scene == scene);

    CHECK_THAT(refusal_of(with(sample_sandbox_preset, "\"v\": 1", "\"v\": 2")), has_text("version 2"));
    CHECK_THAT(refusal_of(with(sample_sandbox_preset, "minRadius", "other")), has_text("go together"));
    CHECK_THAT(refusal_of(with(sample_sandbox_preset, "\"#FF0000\", ", "")), has_text("same 2 species"));
    CHECK_THAT(refusal_of("{\"a\": " + repeated("[", 100'000) + repeated("]", 100'000) + "}"),
               has_text("nest too deep"));
}

TEST_CASE("colours or a matrix alone change only that in the running scene") {
    Scene running = default_scene(3);
    running.space.damping = 1;
    Scene recolored = running;
    recolored.species[0].color = rgb(0xff0000);
    recolored.species[1].color = rgb(0x008000);
    recolored.species[2].color = rgb(0x0a14fa);
    for (const std::string& text :
         {sample_palette, "GIMP Palette\nName: Mine\n#\n" + sample_palette, std::string("#FF0000\n#008000\n#0a14fa"),
          std::string(R"({"colors": ["#f00", "#008000", "#0a14fa"]})")}) {
        const io::Document document = opened(text, "colours", &running);
        CHECK(document.is_edit);
        CHECK(document.world.scene == recolored);
    }
    CHECK_THAT(refusal_of(sample_palette + "300 0 0\n", "a.map"), has_text("a.map:4: "));

    const io::Document matrix = opened("1 0\n0 1\n", "matrix", &running);
    CHECK(matrix.is_edit);
    CHECK(matrix.world.scene.species.size() == 2);
    CHECK(matrix.world.scene.space.damping == 1);
    CHECK(population(matrix.world.scene) == population(running));
}
