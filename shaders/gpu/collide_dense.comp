#version 430 core
// The contacts of dense quads. A group tests tile t against tile t ^ pairing, and in each turn disc i of one against
// disc i ^ turn of the other. No disc is in two contacts at once, so it is as if they came one after another.
layout(local_size_x = 64) in; // dense_tile_length
#include "compute.glsl"
#include "contact.glsl"
#include "quad.glsl"

layout(std430, binding = 3) restrict readonly buffer DenseTiles { uvec2 dense_tiles[]; };

uniform uint colour;
uniform uint pairing;

const uint absent = 4u;

shared Disc discs[2u * dense_tile_length];
shared uint cells[2u * dense_tile_length];

void load_member(Quad quad, uint member, uint slot) {
    cells[slot] = member < quad.ends.w ? cell_of_member(quad, member) : absent;
    if (member < quad.ends.w) discs[slot] = load_disc(particle_of_member(quad, member));
}

void store_member(Quad quad, uint member, uint slot) {
    if (member < quad.ends.w) store_disc(particle_of_member(quad, member), discs[slot]);
}

void collide_pair(uint a, uint b) {
    if (a >= b || cells[b] == absent || (cells[a] & cells[b]) != 0u) return;
    if (!overlap(discs[a].position, discs[b].position, discs[a].radius + discs[b].radius)) return;
    Disc first = discs[a];
    Disc second = discs[b];
    resolve(first, second);
    discs[a] = first;
    discs[b] = second;
}

void main() {
    uvec2 listed = dense_tiles[4u * group_index() + colour];
    Quad quad = quad_at(uvec2(listed.x % uint(table_size.x), listed.x / uint(table_size.x)));
    uint low = listed.y * dense_tile_length;
    uint high = (listed.y ^ pairing) * dense_tile_length;
    // The same throughout the group, so all reach the barriers or none does.
    bool has_pairs = low < quad.ends.x || (low < quad.ends.y && high < quad.ends.z);
    if (low <= high && high < quad.ends.w && has_pairs) {
        uint lane = gl_LocalInvocationID.x;
        uint high_offset = low == high ? 0u : dense_tile_length;
        load_member(quad, low + lane, lane);
        if (high_offset != 0u) load_member(quad, high + lane, high_offset + lane);
        synchronise();
        for (uint turn = 0u; turn < dense_tile_length; ++turn) {
            collide_pair(lane, high_offset + (lane ^ turn));
            synchronise();
        }
        store_member(quad, low + lane, lane);
        if (high_offset != 0u) store_member(quad, high + lane, high_offset + lane);
    }
}
