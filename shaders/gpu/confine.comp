#version 430 core
// The boundary alone, for after collisions.
layout(local_size_x = 256) in;
#include "compute.glsl"
#include "boundary.glsl"

layout(std430, binding = 0) restrict buffer Bodies { Body bodies[]; };
layout(std430, binding = 1) restrict buffer Motions { Motion motions[]; };

void main() {
    uint index = invocation_index();
    if (index >= count) return;
    Body body = bodies[index];
    Vector velocity = motions[index].velocity;
    apply_boundary(body, velocity, true);
    bodies[index].position = body.position;
    motions[index].velocity = velocity;
}
