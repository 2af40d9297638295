#include "particle_buffer.hpp"

#include "motes/core/geometry.hpp"

#include <algorithm>
#include <cstddef>

namespace motes::render {

ParticleBuffer::~ParticleBuffer() {
    release_all_but(0);
}

void ParticleBuffer::hold(std::shared_ptr<const Frame> frame, const Scene& scene) {
    if (frame == frame_) return;
    frame_ = std::move(frame);
    is_uploaded_ = false;
    float radius = 0, squared_speed = 0;
    for (const Particle& particle : on_host()) {
        radius = std::max(radius, particle.radius);
        squared_speed = std::max(squared_speed, squared_length(particle.velocity));
    }
    if (on_host().empty())
        for (const Species& species : scene.species) radius = std::max(radius, species.radius.greatest);
    greatest_radius_ = radius;
    greatest_speed_ = std::sqrt(squared_speed);
}

std::span<const Particle> ParticleBuffer::on_host() const {
    if (!frame_) return {};
    return frame_->particles;
}

GLuint ParticleBuffer::buffer() {
    if (frame_->device_buffer != 0) return frame_->device_buffer;
    if (!std::exchange(is_uploaded_, true)) upload(uploaded_, on_host());
    return uploaded_.name();
}

void ParticleBuffer::guard() {
    if (frame_ && frame_->device_buffer != 0) {
        in_use_.push_back({glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0), frame_});
        glFlush();
    }
    release_all_but(2);
}

void ParticleBuffer::release_all_but(std::size_t most) {
    constexpr GLuint64 one_second = 1'000'000'000;
    while (!in_use_.empty()) {
        const bool must = in_use_.size() > most;
        const GLenum state = glClientWaitSync(in_use_.front().fence, GL_SYNC_FLUSH_COMMANDS_BIT, must ? one_second : 0);
        if (state == GL_TIMEOUT_EXPIRED) {
            if (must) continue;
            return;
        }
        glDeleteSync(in_use_.front().fence);
        in_use_.pop_front();
    }
}

void upload(const gl::Buffer& buffer, std::span<const Particle> particles) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(particles.size_bytes()), particles.data(), GL_STREAM_DRAW);
}

// The pointers are set at every draw, since only binding a buffer anew shows what another context wrote to it.
void feed_particles(GLuint buffer, bool instanced, int in_a_row, int stride) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    const auto bytes = static_cast<GLsizei>(stride * sizeof(Particle));
    for (int index = 0; index < in_a_row; ++index) {
        const auto at = [&](std::size_t member) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
            return reinterpret_cast<const void*>(index * sizeof(Particle) + member);
        };
        const GLuint first = 3 * index;
        glVertexAttribPointer(first, 4, GL_FLOAT, GL_FALSE, bytes, at(offsetof(Particle, position)));
        glVertexAttribPointer(first + 1, 1, GL_FLOAT, GL_FALSE, bytes, at(offsetof(Particle, radius)));
        glVertexAttribIPointer(first + 2, 1, GL_UNSIGNED_INT, bytes, at(offsetof(Particle, species)));
        for (GLuint attribute = first; attribute < first + 3; ++attribute) {
            glEnableVertexAttribArray(attribute);
            glVertexAttribDivisor(attribute, instanced ? 1 : 0);
        }
    }
}

} // namespace motes::render
