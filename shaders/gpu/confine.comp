#version 430 core
// The walls and the boundary alone, for after collisions.
layout(local_size_x = 256) in;
#include "compute.glsl"
#include "boundary.glsl"

layout(std430, binding = 0) restrict buffer Bodies { Body bodies[]; };
layout(std430, binding = 1) restrict buffer Motions { Motion motions[]; };
layout(std430, binding = 2) restrict readonly buffer Starts { Body starts[]; }; // before collisions, if there are walls

void main() {
    uint index = invocation_index();
    if (index >= count) return;
    Body body = bodies[index];
    Vector velocity = motions[index].velocity;
    apply_boundary(starts[index].position, body, velocity, true);
    bodies[index].position = body.position;
    motions[index].velocity = velocity;
}
