#version 430 core
// Notes by rank whether each particle lives on, and after all those how many it gives birth to. The prefix sums of
// these are the new ranks of the living and of their first newborn.
layout(local_size_x = 256) in;
#include "compute.glsl"
#include "progress.glsl"
#include "reactions.glsl"

layout(std430, binding = 0) restrict readonly buffer Motions { Motion motions[]; };
layout(std430, binding = 1) restrict readonly buffer Chosen { Progress chosen[]; };
layout(std430, binding = 2) restrict writeonly buffer Counts { uint counts[]; };

void main() {
    uint index = invocation_index();
    if (index >= count) return;
    uint reaction = reaction_in(chosen[index]);
    uint products = reaction < reaction_count ? reactions[min(reaction, reaction_count - 1u)].product_count : 1u;
    uint rank = motions[index].rank;
    counts[rank] = min(products, 1u);
    counts[count + rank] = products - min(products, 1u);
}
