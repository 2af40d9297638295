#version 430 core
// Packs what touch_large.comp found, in order.
layout(local_size_x = 256) in;
#include "compute.glsl"
#include "status.glsl"

layout(std430, binding = 2) restrict readonly buffer Places { uint places[]; };
layout(std430, binding = 3) restrict readonly buffer Masks { uint masks[]; };
layout(std430, binding = 4) restrict writeonly buffer Contacts { uvec2 contacts[]; };

void main() {
    uint index = invocation_index();
    if (index == 0u) status.large_contacts = places[count];
    if (index < count && masks[index] != 0u) contacts[places[index]] = uvec2(index, masks[index]);
}
