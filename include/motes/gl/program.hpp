#pragma once

#include "motes/gl/api.hpp"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace motes::gl {

struct Shader {
    GLenum stage;
    std::string source;
};

/// The shader in shaders/ with this file name, which gives its stage. Each `#include "name"` line is replaced by that
/// file, and `defines` (whole lines) are put after the #version line.
Shader embedded_shader(std::string_view file, std::string_view defines = {});

class Program {
public:
    /// Throws, with the driver's log, if it does not compile or link.
    Program(std::initializer_list<Shader> shaders);
    Program(Program&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Program& operator=(Program&&) = delete;
    ~Program() { glDeleteProgram(name_); }

    [[nodiscard]] GLuint name() const { return name_; }
    void use() const { glUseProgram(name_); }

    // The program must be in use. A uniform that the compiler dropped is ignored.
    void set(const char* uniform, bool value) const { glUniform1i(location(uniform), value ? 1 : 0); }
    void set(const char* uniform, int value) const { glUniform1i(location(uniform), value); }
    void set(const char* uniform, unsigned value) const { glUniform1ui(location(uniform), value); }
    void set(const char* uniform, float value) const { glUniform1f(location(uniform), value); }
    void set(const char* uniform, glm::ivec2 value) const { glUniform2i(location(uniform), value.x, value.y); }
    void set(const char* uniform, glm::ivec3 value) const { glUniform3iv(location(uniform), 1, &value.x); }
    void set(const char* uniform, glm::vec2 value) const { glUniform2f(location(uniform), value.x, value.y); }
    void set(const char* uniform, glm::vec3 value) const { glUniform3fv(location(uniform), 1, &value.x); }
    void set(const char* uniform, glm::vec4 value) const { glUniform4fv(location(uniform), 1, &value.x); }

private:
    [[nodiscard]] GLint location(const char* uniform) const { return glGetUniformLocation(name_, uniform); }

    GLuint name_;
};

} // namespace motes::gl
