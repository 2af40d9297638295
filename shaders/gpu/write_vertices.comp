#version 430 core
// Writes the particles in id order, for the renderer.
layout(local_size_x = 256) in;
#include "compute.glsl"

// As in include/motes/gl/vertex.hpp.
struct Vertex {
    vec2 position, velocity;
    float radius;
    uint species;
    float z, z_velocity;
};

layout(std430, binding = 0) restrict readonly buffer Bodies { Body bodies[]; };
layout(std430, binding = 1) restrict readonly buffer Motions { Motion motions[]; };
layout(std430, binding = 2) restrict writeonly buffer Vertices { Vertex vertices[]; };

// The part of the frame that is bound: all of it may be more than a storage block can hold.
uniform uint first_rank;
uniform uint end_rank;

void main() {
    uint index = invocation_index();
    if (index >= count) return;
    Motion motion = motions[index];
    if (motion.rank < first_rank || motion.rank >= end_rank) return;
    Body body = bodies[index];
    vertices[motion.rank - first_rank] = Vertex(body.position.xy, motion.velocity.xy, body.radius, body.species,
                                                in_space(body.position).z, in_space(motion.velocity).z);
}
