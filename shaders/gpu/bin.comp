#version 430 core
// Counts the particles in each cell, and gives each a slot within its cell, in an order that varies.
layout(local_size_x = 256) in;
#include "compute.glsl"
#include "grid.glsl"
#include "status.glsl"

layout(std430, binding = 0) restrict readonly buffer Bodies { Body bodies[]; };
layout(std430, binding = 1) restrict buffer Occupancy { uint occupancy[]; };
layout(std430, binding = 2) restrict writeonly buffer CellSlots { uvec2 cell_slots[]; };

void main() {
    uint index = invocation_index();
    if (index >= count) return;
    uint cell = cell_index(cell_at(bodies[index].position));
    uint slot = atomicAdd(occupancy[cell], 1u);
    cell_slots[index] = uvec2(cell, slot);
    if (slot >= 128u) atomicMax(status.largest_cell, slot + 1u); // half of one pass of scatter.comp
}
