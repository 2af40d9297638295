#version 430 core
// Copies each particle to its place in cell order, and within its cell in id order, so that every sum has one order.
// A pass counts the particles that come before it among some of the cell's. Pass 0 is the last, and copies.
layout(local_size_x = 256) in;
#include "compute.glsl"

layout(std430, binding = 0) restrict readonly buffer Bodies { Body bodies[]; };
layout(std430, binding = 1) restrict readonly buffer Motions { Motion motions[]; };
layout(std430, binding = 2) restrict writeonly buffer SortedBodies { Body sorted_bodies[]; };
layout(std430, binding = 3) restrict writeonly buffer SortedMotions { Motion sorted_motions[]; };
layout(std430, binding = 4) restrict readonly buffer CellStarts { uint cell_starts[]; };
layout(std430, binding = 5) restrict buffer CellSlots { uvec2 cell_slots[]; };
layout(std430, binding = 6) restrict readonly buffer Ranks { uint ranks[]; };

uniform uint pass;
const uint members_in_pass = 256u; // as in src/gpu/cell_sort.cpp

void main() {
    uint index = invocation_index();
    if (index >= count) return;
    uvec2 slot = cell_slots[index];
    Motion motion = motions[index];
    uint start = cell_starts[slot.x];
    uint member = start + pass * members_in_pass;
    for (uint end = min(member + members_in_pass, cell_starts[slot.x + 1u]); member < end; ++member)
        slot.y += uint(ranks[member] < motion.rank);
    if (pass > 0u) {
        cell_slots[index].y = slot.y;
        return;
    }
    sorted_bodies[start + slot.y] = bodies[index];
    sorted_motions[start + slot.y] = motion;
}
