#version 430 core
// Copies each particle to its place in cell order.
layout(local_size_x = 256) in;
#include "compute.glsl"

layout(std430, binding = 0) restrict readonly buffer Bodies { Body bodies[]; };
layout(std430, binding = 1) restrict readonly buffer Motions { Motion motions[]; };
layout(std430, binding = 2) restrict writeonly buffer SortedBodies { Body sorted_bodies[]; };
layout(std430, binding = 3) restrict writeonly buffer SortedMotions { Motion sorted_motions[]; };
layout(std430, binding = 4) restrict readonly buffer CellStarts { uint cell_starts[]; };
layout(std430, binding = 5) restrict readonly buffer CellSlots { uvec2 cell_slots[]; };

void main() {
    uint index = invocation_index();
    if (index >= count) return;
    uvec2 slot = cell_slots[index];
    uint place = cell_starts[slot.x] + slot.y;
    sorted_bodies[place] = bodies[index];
    sorted_motions[place] = motions[index];
}
