#include "samples.hpp"

#include "formats/archive.hpp"

#include "motes/io/saved_world.hpp"

namespace motes::test {

std::string zipped(const Entries& entries) {
    std::vector<io::ArchiveEntry> views;
    views.reserve(entries.size());
    for (const auto& [name, bytes] : entries) views.push_back({name.c_str(), bytes, true});
    std::string all;
    io::write_archive(views,
                      [&](std::uint64_t offset, std::string_view bytes) { all.replace(offset, bytes.size(), bytes); });
    return all;
}

Entries saved_world_entries(const World& world) {
    const io::Input input("sample.motes", io::saved_world_bytes(world, {View{{10, 20, 0}, 3}}));
    const io::Archive archive(input);
    Entries entries;
    for (const char* name : {"motes.toml", "scene.toml", "particles.bin"})
        entries.emplace_back(name, archive.bytes(name, SIZE_MAX));
    return entries;
}

Entries tom_mohr_entries() {
    return {{"physics.toml", "boundaries = \"periodic\"\r\nradius = 0.1\r\nfriction = 0.7\r\nforce = 2.0\r\n"},
            {"matrix.tsv", "0.5\t-1.0\r\n0.25\t1.0E-4\r\n"},
            {"particles.tsv", "x\ty\tvx\tvy\tcolor\r\n0.5\t0.25\t0.0\t1.0E-2\t0\r\n0.55\t0.25\t-0.02\t0.0\t1\r\n"}};
}

} // namespace motes::test
