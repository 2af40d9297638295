#pragma once

#include "motes/gl/api.hpp"

#include <utility>

namespace motes::gl {

/// Owns one OpenGL object. A context that has the object must be current when it is made and destroyed.
template <auto* generate, auto* destroy>
class Object {
public:
    Object() { (*generate)(1, &name_); }
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~Object() { (*destroy)(1, &name_); }

    [[nodiscard]] GLuint name() const { return name_; }

private:
    GLuint name_ = 0;
};

using Buffer = Object<&glGenBuffers, &glDeleteBuffers>;
using Texture = Object<&glGenTextures, &glDeleteTextures>;
using VertexArray = Object<&glGenVertexArrays, &glDeleteVertexArrays>;
using Framebuffer = Object<&glGenFramebuffers, &glDeleteFramebuffers>;

} // namespace motes::gl
