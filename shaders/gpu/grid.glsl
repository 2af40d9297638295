// Cells, as in src/gpu/grid.hpp. The table wraps, whether or not the world does.
uniform vec3 cells_per_length;
uniform vec3 first_cell; // negative in an open world
uniform vec3 last_cell;
uniform ivec3 table_size;

uvec3 cell_at(Vector position) {
    uvec3 cell = uvec3(clamp(floor(in_space(position) * cells_per_length), first_cell, last_cell) - first_cell);
    return uvec3(cell.xy % uvec2(table_size.xy), DIMENSIONS == 3 ? cell.z % uint(table_size.z) : 0u);
}

uint cell_index(uvec3 cell) {
    return (cell.z * uint(table_size.y) + cell.y) * uint(table_size.x) + cell.x;
}

// The place of an index among so many columns and rows.
uvec3 place_of(uint index, uvec2 size) {
    uint row = index / size.x;
    return DIMENSIONS == 3 ? uvec3(index % size.x, row % size.y, row / size.y) : uvec3(index % size.x, row, 0u);
}
