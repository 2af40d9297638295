#include "opening.hpp"
#include "support/scratch_folder.hpp"

#include "motes/io/matrix_text.hpp"
#include "motes/io/particle_table.hpp"
#include "motes/io/scene_file.hpp"

using namespace motes;
using namespace motes::test;

namespace {

Particles particles_in(const std::string& text) {
    return io::read_particle_table({"in.csv", text}, io::parse_scene(sample_scene));
}

std::string table_refusal(const std::string& text) {
    return refusal_by([&] { particles_in(text); });
}

} // namespace

TEST_CASE("a particle table reads the same however it was saved or typed") {
    const Particles expected{
        {{10.5, 20.25}, {1.5, 0}, 2, 0, 0}, {{40.5, 30.75}, {0, -2.5}, 2, 1, 1}, {{70.25, 25.5}, {0, 0}, 2, 1, 4}};
    const std::string& clean = sample_table;
    std::vector<std::string> forms = saved_every_way(with(clean, "0,0,10", "0,Grün,10"));
    forms.insert(
        forms.end(),
        {clean, with(clean, ",", "\t"), with(clean, ",", "   "), with(clean, ",", " | "),
         "sep=;\n" + with(with(clean, ",", ";"), ".", ","), with(clean, "10.5", "\"10,5\""),
         "Start x and y\n5\" discs\n\n" + with(clean, "\n4", "\n,,,,,,\n# gone\n4"), "```csv\n" + clean + "```\n",
         with(clean, "id,species,x,y,vx", "ID, Species, X (px), Y, V_x"), with(clean, "\n", ",\"a,\nb\"\n"),
         with(clean, "-2.5", "\u22122.5E+00"), with(clean, "0,0,10", "0,GRU\u0308N,10"),
         "y,x,radius,vy,vx,species,id\n25.5,70.25,2,,,red,4\n20.25,10.5,2,0,1.5,0,0\n30.75,40.5,2,-2.5,0,1,1"});
    for (const std::string& form : forms) {
        CAPTURE(form);
        CHECK(particles_in(form) == expected);
    }
}

TEST_CASE("the other numbers of a table show what a lone separator means") {
    CHECK(particles_in("x;y\n1.234;2,5\n")[0].position == glm::vec2(1234, 2.5));
    CHECK(particles_in("x;y\n1.234;2.5\n")[0].position == glm::vec2(1.234F, 2.5));
    CHECK(particles_in("x,y\n\"1,234\",2.5\n")[0].position == glm::vec2(1234, 2.5));
    CHECK_THAT(table_refusal("x,y\n\"1,234\",2\n"), has_text("decimal comma or a thousands separator"));
    CHECK_THAT(table_refusal("x,y\n1,5,2,5\n"), has_text("in.csv:2: ") && has_text("decimal commas"));
}

TEST_CASE("a bad table is refused by its line and cell") {
    CHECK_THAT(table_refusal(with(sample_table, "40.5", "forty")), has_text("in.csv:3: x: \"forty\""));
    CHECK_THAT(table_refusal(with(sample_table, "40.5", "NaN")), has_text("in.csv:3: x"));
    CHECK_THAT(table_refusal(with(sample_table, "40.5", "1e30")), has_text("in.csv:3: x"));
    CHECK_THAT(table_refusal(with(sample_table, "4,1,", "4,7,")), has_text("in.csv:4: species"));
    CHECK_THAT(table_refusal(with(sample_table, "4,1,", "1,1,")), has_text("1 is used twice"));
    CHECK_THAT(table_refusal(sample_table + "5,1,3\n"), has_text("in.csv:5: the row has 3 cells"));
    CHECK_THAT(table_refusal("x,y\n#DIV/0!,2\n"), has_text("#DIV/0!"));
    CHECK_THAT(table_refusal("x,y\n\"1,2\n3,4\n"), has_text("never closed"));
    CHECK_THAT(table_refusal("a,b\n1,2\n"), has_text("x and y"));
}

TEST_CASE("a table that Motes writes reads back to the same bits") {
    Random random = Random::seeded(5);
    Particles particles;
    for (std::uint32_t id = 0; id < 3000; ++id) {
        const auto number = [&] {
            return std::ldexp(random.between(-1, 1), static_cast<int>(random.below(200)) - 145);
        };
        particles.push_back({{number(), number()}, {number(), -0.0F}, random.unit(), id % 2, 3 * id});
    }
    const ScratchFolder folder;
    io::AtomicFile file(folder / "out.csv");
    io::write_particle_table(file, particles);
    file.commit();
    const std::string text = contents(folder / "out.csv");
    CHECK(text.starts_with("id,species,x,y,vx,vy,radius\n0,0,"));
    CHECK(state_hash(particles_in(text)) == state_hash(particles));
}

TEST_CASE("a table alone opens as a world that has its species and holds its particles") {
    const World world = opened("species,x,y\ncat,5000,1\ndog,2,3\ncat,4,5\n").world;
    REQUIRE(world.scene.species.size() == 2);
    CHECK(world.scene.species[0].name == "cat");
    CHECK(world.scene.species[0].count == 2);
    CHECK(world.particles[0].position.x == 5000);
}

TEST_CASE("a matrix reads the same however it was pasted") {
    const std::vector<float> expected{0.5, -0.25, 1, 0, 0.75, -1, 0.1F, 0.2F, 0.3F};
    const std::string& clean = sample_matrix;
    std::vector<std::string> forms = saved_every_way(clean);
    forms.insert(forms.end(), {with(clean, "\t", ", "), with(clean, "\t", "  "), with(clean, ".", ","),
                               with(with(clean, ".", ","), "\t", ";"), "Matrix 3 of 12\n\n" + clean,
                               "matrix = [[0.5, -0.25, 1], [0, 0.75, -1], [0.1, 0.2, 0.3]]",
                               "[.5 -.25 1; 0 .75 -1; .1 .2 .3]", ",0,1,2\n0,0.5,-0.25,1\n1,0,0.75,-1\n2,0.1,0.2,0.3\n",
                               ",a,b,c\na,0.5,-0.25,1\nb,0,0.75,-1\nc,0.1,0.2,0.3\n",
                               "name,C,A,B\na,1,0.5,-0.25\nb,-1,0,0.75\nc,0.3,0.1,0.2\n"});
    for (const std::string& form : forms) {
        CAPTURE(form);
        CHECK(values_of(io::parse_matrix(form)) == expected);
    }
    CHECK(values_of(opened(clean).world.scene.forces.matrix) == expected);
}

TEST_CASE("a matrix is written so that it reads back, up to the most species") {
    for (const std::size_t side : {std::size_t{1}, std::size_t{2}, max_species}) {
        const PairTable matrix = matrix_from_seed(side, 4);
        CHECK(io::parse_matrix(io::format_matrix(matrix)) == matrix);
    }
}

TEST_CASE("a bad matrix is refused with its cause") {
    const auto refusal = [](const std::string& text) { return refusal_by([&] { io::parse_matrix(text); }); };
    CHECK_THAT(refusal(with(sample_matrix, "0.75", "O.75")), has_text("line 2: \"O.75\" is not a number"));
    CHECK_THAT(refusal("a,1,2\nb,3\n"), has_text("line 2: the row has 1 number,"));
    CHECK_THAT(refusal("0,5,0,25\n1,5,2,5\n"), has_text("decimal commas"));
    CHECK_THAT(refusal(repeated("1 2\n", 300)), has_text("1 to 256"));
    CHECK_THAT(refusal("hello"), has_text("no matrix"));
}
