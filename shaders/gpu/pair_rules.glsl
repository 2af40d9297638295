// As in src/gpu/scene_tables.cpp.
struct Rule {
    float attraction;
    float repulsion; // its slope
    float core;
    float reach;
    float alignment;
};

layout(std430, binding = 6) restrict readonly buffer Rules {
    vec2 curve[256];
    Rule rules[];
};

uniform uint species_count;
uniform float longest_reach_squared;
uniform vec3 common_rule; // the repulsion, the core and the reach, where all pairs have the same
