// Cells, as in src/gpu/grid.hpp. The table wraps, whether or not the world does. It narrows a search for neighbours
// along x and y. Along a further axis every pair is tested.

uniform vec2 cells_per_length;
uniform vec2 first_cell; // negative in an open world
uniform vec2 last_cell;
uniform ivec2 table_size;

uvec2 cell_at(Vector position) {
    return uvec2(clamp(floor(position.xy * cells_per_length), first_cell, last_cell) - first_cell) % uvec2(table_size);
}

uint cell_index(uvec2 cell) {
    return cell.y * uint(table_size.x) + cell.x;
}
