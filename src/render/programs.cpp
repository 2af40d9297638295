#include "programs.hpp"

namespace motes::render {

const gl::Program& Programs::find(const std::string& vertex, const std::string& fragment, const std::string& defines) {
    auto found = built_.find(fragment + defines);
    if (found == built_.end()) {
        gl::Program program{gl::embedded_shader(vertex + ".vert", defines),
                            gl::embedded_shader(fragment + ".frag", defines)};
        found = built_.emplace(fragment + defines, std::move(program)).first;
    }
    found->second.use();
    return found->second;
}

const gl::Program& Programs::use(const std::string& name, const std::string& defines) {
    return find(name, name, defines);
}

const gl::Program& Programs::use_filter(const std::string& name, const Target& source, const std::string& defines) {
    source.bind_texture(0);
    return find("fullscreen", name, defines);
}

void Programs::draw_fullscreen() const {
    glBindVertexArray(no_attributes_.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void Programs::resample(const Target& source, const Canvas& from, const Canvas& to, float gain) {
    const gl::Program& program = use_filter("resample", source);
    program.set("mapping", mapping(to, from));
    program.set("period", glm::vec2(from.period / from.extent()));
    program.set("gain", gain);
    blend_off();
    draw_fullscreen();
}

} // namespace motes::render
