#version 430 core
// Writes the particles in id order, as the Particle of include/motes/core/particles.hpp.
layout(local_size_x = 256) in;
#include "compute.glsl"

// Scalars only: with a vec2 in it, std430 would pad the 28 bytes to 32.
struct Particle {
    float x, y, vx, vy, radius;
    uint species, id;
};

layout(std430, binding = 0) restrict readonly buffer Bodies { Body bodies[]; };
layout(std430, binding = 1) restrict readonly buffer Motions { Motion motions[]; };
layout(std430, binding = 2) restrict writeonly buffer Particles { Particle particles[]; };

// The part of the frame that is bound: all of it may be more than a storage block can hold.
uniform uint first_rank;
uniform uint end_rank;

void main() {
    uint index = invocation_index();
    if (index >= count) return;
    Motion motion = motions[index];
    if (motion.rank < first_rank || motion.rank >= end_rank) return;
    Body body = bodies[index];
    particles[motion.rank - first_rank] = Particle(body.position.x, body.position.y, motion.velocity.x,
                                                   motion.velocity.y, body.radius, body.species, motion.id);
}
