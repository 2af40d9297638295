#version 430 core
// Lists the tiles of every quad that has too many discs for one invocation. `count` is of cells.
layout(local_size_x = 256) in;
#include "compute.glsl"
#include "quad.glsl"
#include "status.glsl"

// The quad's first cell and the tile's number in the quad. The colours' lists are interleaved.
layout(std430, binding = 3) restrict writeonly buffer DenseTiles { uvec2 dense_tiles[]; };

// The whole group lists each dense quad, so that no loop is long however many tiles a quad has.
shared uint dense_count;
shared uvec4 dense_quads[gl_WorkGroupSize.x]; // cell, tiles, colour, place in the colour's list

void list_if_dense(uint cell) {
    uvec3 corner = place_of(cell, uvec2(table_size.xy));
    Quad quad = quad_at(corner);
    if (members_of(quad) <= dense_threshold || first_members_of(quad) == 0u) return;
    uint colour = corner.x % 2u + corner.y % 2u * 2u + corner.z % 2u * 4u;
    uint tiles = tiles_in(quad);
    atomicMax(status.most_tiles[colour], tiles);
    dense_quads[atomicAdd(dense_count, 1u)] = uvec4(cell, tiles, colour, atomicAdd(status.dense_tiles[colour], tiles));
}

void main() {
    if (gl_LocalInvocationID.x == 0u) dense_count = 0u;
    synchronise();
    if (invocation_index() < count) list_if_dense(invocation_index());
    synchronise();
    for (uint index = 0u; index < dense_count; ++index) {
        uvec4 dense = dense_quads[index];
        for (uint tile = gl_LocalInvocationID.x; tile < dense.y; tile += gl_WorkGroupSize.x)
            dense_tiles[quad_cells * (dense.w + tile) + dense.z] = uvec2(dense.x, tile);
    }
}
