#version 430 core
// Lists the ranks of each cell's particles, and frees their slots for scatter.comp to count in.
layout(local_size_x = 256) in;
#include "compute.glsl"

layout(std430, binding = 1) restrict readonly buffer Motions { Motion motions[]; };
layout(std430, binding = 4) restrict readonly buffer CellStarts { uint cell_starts[]; };
layout(std430, binding = 5) restrict buffer CellSlots { uvec2 cell_slots[]; };
layout(std430, binding = 6) restrict writeonly buffer Ranks { uint ranks[]; };

void main() {
    uint index = invocation_index();
    if (index >= count) return;
    uvec2 slot = cell_slots[index];
    ranks[cell_starts[slot.x] + slot.y] = motions[index].rank;
    cell_slots[index].y = 0u;
}
