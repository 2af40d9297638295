#version 430 core
// Pair forces. A group takes a block of consecutive particles, each of which has up to six runs of neighbours. In
// each round the group copies the earliest neighbours that any member still needs into shared memory. A block that
// runs out of rounds saves its place and lists itself for another pass, which bounds the work of any one dispatch.
layout(local_size_x = 64) in;
#include "compute.glsl"
#include "force_sum.glsl"
#include "grid.glsl"
#include "space.glsl"
#include "status.glsl"

// src/gpu/pair_forces.cpp budgets by these two. llvmpipe needs their product to be well under 65,535.
const uint tile_length = 128u;
const uint rounds = 16u;

const uint run_count = 6u;
const uint none = 0xffffffffu;

struct Rule {
    float attraction;
    float repulsion; // its slope
    float core;
    float reach;
};

layout(std430, binding = 0) restrict readonly buffer Bodies { Body bodies[]; };
layout(std430, binding = 1) restrict readonly buffer CellStarts { uint cell_starts[]; };
layout(std430, binding = 2) restrict readonly buffer Rules { Rule rules[]; };
layout(std430, binding = 3) restrict buffer ForceSums { ForceSum force_sums[]; };
layout(std430, binding = 4) restrict readonly buffer Resumed { uint resumed_blocks[]; };
layout(std430, binding = 5) restrict writeonly buffer Unfinished { uint unfinished_blocks[]; };

uniform bool resumes;
uniform vec4 cubic; // of ForceShape
uniform uint species_count;
uniform float longest_reach_squared;
uniform int columns_in_reach; // on each side

shared Vector tile_positions[tile_length];
shared uint tile_species[tile_length];
shared uint tile_starts[rounds + 1u];

// Runs 0 to 2 are the rows below, at and above the cell. Runs 3 to 5 are what those have beyond the table's seam.
uvec2 neighbour_run(uvec2 cell, uint run) {
    int width = table_size.x;
    uint height = uint(table_size.y);
    ivec2 columns = int(cell.x) + ivec2(-columns_in_reach, columns_in_reach + 1);
    if (columns.y - columns.x >= width) columns = ivec2(0, width);
    if (run >= 3u) columns += columns.x < 0 ? width : -width;
    columns = clamp(columns, 0, width);
    if (run % 3u >= height || columns.x == columns.y) return uvec2(0u);
    uint row = cell_index(uvec2(0u, (cell.y + height - 1u + run % 3u) % height));
    return uvec2(cell_starts[row + uint(columns.x)], cell_starts[row + uint(columns.y)]);
}

// Moves on to the next run that is not empty, if this one is used up.
void skip_finished_runs(uvec2 cell, inout ForceSum state, inout uint end) {
    while (state.next >= end && state.run < run_count) {
        uvec2 run = ++state.run < run_count ? neighbour_run(cell, state.run) : uvec2(none);
        state.next = run.x;
        end = run.y;
    }
}

Vector force_from(Body own, uint slot) {
    Vector apart = nearest_image(tile_positions[slot] - own.position);
    float squared = dot(apart, apart);
    if (squared >= longest_reach_squared || squared < 1e-36) return Vector(0.0);
    Rule rule = rules[own.species * species_count + tile_species[slot]];
    float inverse_distance = inversesqrt(squared);
    float separation = squared * inverse_distance;
    float beyond_core = separation - rule.core;
    float s = 2.0 * min(beyond_core, rule.reach - separation) / (rule.reach - rule.core);
    float shape = squared < rule.reach * rule.reach ? cubic.x + s * (cubic.y + s * (cubic.z + s * cubic.w)) : 0.0;
    float force = squared < rule.core * rule.core ? rule.repulsion * beyond_core : rule.attraction * shape;
    return force * inverse_distance * apart;
}

void load_tile(uint start) {
    for (uint slot = gl_LocalInvocationID.x; slot < tile_length; slot += gl_WorkGroupSize.x) {
        Body body = bodies[min(start + slot, count - 1u)];
        tile_positions[slot] = body.position;
        tile_species[slot] = body.species;
    }
}

void main() {
    uint lane = gl_LocalInvocationID.x;
    uint block = resumes ? resumed_blocks[group_index()] : group_index();
    uint index = block * gl_WorkGroupSize.x + lane;
    Body own = bodies[min(index, count - 1u)];
    uvec2 cell = cell_at(own.position);

    ForceSum state = ForceSum(Vector(0.0), run_count, none);
    uint end = none;
    if (index < count) {
        state.run = 0u;
        if (resumes) state = force_sums[index];
        uvec2 run = state.run < run_count ? neighbour_run(cell, state.run) : uvec2(none);
        if (!resumes) state.next = run.x;
        end = run.y;
    }
    if (lane <= rounds) tile_starts[lane] = none;
    synchronise();

    uint start; // the same throughout the group, so all leave the loop together
    for (uint turn = 0u;; ++turn) {
        skip_finished_runs(cell, state, end);
        atomicMin(tile_starts[turn], state.next);
        synchronise();
        start = tile_starts[turn];
        if (start == none || turn == rounds) break;
        load_tile(start);
        synchronise();
        for (uint stop = min(end, start + tile_length); state.next < stop; ++state.next)
            state.sum += force_from(own, state.next - start);
    }

    if (index < count) force_sums[index] = state;
    if (lane == 0u && start != none) unfinished_blocks[atomicAdd(status.unfinished_blocks, 1u)] = block;
}
