#version 430 core
// Lists the tiles of every quad that has too many discs for one invocation. `count` is of cells.
layout(local_size_x = 256) in;
#include "compute.glsl"
#include "quad.glsl"
#include "status.glsl"

// The quad's lower-left cell and the tile's number in the quad. The four colours' lists are interleaved.
layout(std430, binding = 3) restrict writeonly buffer CrowdTiles { uvec2 crowd_tiles[]; };

// The group lists its crowds together, so that no loop is long however large a crowd is.
shared uint crowd_count;
shared uvec4 crowds[gl_WorkGroupSize.x]; // cell, tiles, colour, place in the colour's list

void note_if_crowded(uint cell) {
    uvec2 corner = uvec2(cell % uint(table_size.x), cell / uint(table_size.x));
    Quad quad = quad_at(corner);
    bool has_pairs = quad.sizes.x > 0u || min(quad.sizes.y, quad.sizes.z) > 0u;
    if (quad.ends.w <= crowd_threshold || !has_pairs) return;
    uint colour = corner.x % 2u + corner.y % 2u * 2u;
    uint tiles = tiles_in(quad);
    atomicMax(status.largest_crowd[colour], tiles);
    crowds[atomicAdd(crowd_count, 1u)] = uvec4(cell, tiles, colour, atomicAdd(status.crowd_tiles[colour], tiles));
}

void main() {
    if (gl_LocalInvocationID.x == 0u) crowd_count = 0u;
    synchronise();
    if (invocation_index() < count) note_if_crowded(invocation_index());
    synchronise();
    for (uint index = 0u; index < crowd_count; ++index) {
        uvec4 crowd = crowds[index];
        for (uint tile = gl_LocalInvocationID.x; tile < crowd.y; tile += gl_WorkGroupSize.x)
            crowd_tiles[4u * (crowd.w + tile) + crowd.z] = uvec2(crowd.x, tile);
    }
}
