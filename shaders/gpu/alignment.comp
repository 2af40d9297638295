#version 430 core
// Sums each particle's steering toward its neighbours' velocities, and counts them.
layout(local_size_x = 64) in;
#include "compute.glsl"
#include "neighbours.glsl"
#include "pair_rules.glsl"

bool wants_walk(inout Progress progress, bool is_first) {
    return is_first;
}

void visit(inout Progress progress, Vector apart, uint species) {
    float squared = dot(apart, apart);
    if (squared >= longest_reach_squared || progress.next == own_index) return;
    Rule rule = rules[own.species * species_count + species];
    if (squared >= rule.reach * rule.reach) return;
    progress.sum += rule.alignment * (motions[progress.next].velocity - motions[own_index].velocity);
    progress.tally += one_neighbour;
}
