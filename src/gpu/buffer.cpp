#include "buffer.hpp"

#include <stdexcept>

namespace motes::gpu {

void check_device() {
    constexpr GLenum context_lost = 0x0507; // of OpenGL 4.5
    for (GLenum error = GL_NO_ERROR; (error = glGetError()) != GL_NO_ERROR;) {
        if (error == GL_OUT_OF_MEMORY)
            throw std::runtime_error("the graphics device is out of memory; use fewer particles or the CPU engine");
        if (error == context_lost) throw std::runtime_error("the graphics device was reset; use the CPU engine");
    }
}

Buffer::Buffer(std::size_t bytes, GLenum usage) {
    glBindBuffer(GL_COPY_WRITE_BUFFER, name());
    glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, usage);
    check_device();
    clear(bytes); // a driver may not look for the memory until it is first used
    check_device();
}

void Buffer::begin_transfer() const {
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glBindBuffer(GL_COPY_WRITE_BUFFER, name());
}

void Buffer::clear(std::size_t bytes) const {
    begin_transfer();
    glClearBufferSubData(GL_COPY_WRITE_BUFFER, GL_R32UI, 0, static_cast<GLsizeiptr>(bytes), GL_RED_INTEGER,
                         GL_UNSIGNED_INT, nullptr);
}

void Buffer::upload(std::span<const std::byte> bytes) const {
    begin_transfer();
    glBufferSubData(GL_COPY_WRITE_BUFFER, 0, static_cast<GLsizeiptr>(bytes.size()), bytes.data());
}

void Buffer::relay(const Buffer& source, std::size_t offset, std::span<std::byte> bytes) const {
    const auto size = static_cast<GLsizeiptr>(bytes.size());
    begin_transfer();
    glBindBuffer(GL_COPY_READ_BUFFER, source.name());
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset), 0, size);
    glGetBufferSubData(GL_COPY_WRITE_BUFFER, 0, size, bytes.data());
    check_device();
}

} // namespace motes::gpu
