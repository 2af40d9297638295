#version 430 core
// Lists the discs that are too large for the collision cells. The host knows that they fit in the list.
layout(local_size_x = 256) in;
#include "compute.glsl"
#include "status.glsl"

layout(std430, binding = 0) restrict readonly buffer Bodies { Body bodies[]; };

uniform float largest_small;

void main() {
    uint index = invocation_index();
    if (index < count && bodies[index].radius > largest_small)
        status.large_found[atomicAdd(status.large_count, 1u) % 32u] = index; // a step that has failed may have more
}
