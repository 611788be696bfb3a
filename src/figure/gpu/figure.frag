// The ray caster of cpu/raycast.c and cpu/marks.h, one pixel at a time. The reasons are given there,
// and a test holds the two together. program.c defines the kinds and the limits.
precision highp float;
precision highp int;

struct Paint {
    vec3 lit;
    float gloss;
    vec3 shade;
};

struct Shape {
    mat3 to_local; // Transposed, so vectors go on its left.
    vec3 centre;
    int kind;
    vec2 along;
    float taper;
    float bend;
    vec2 depth_by_offset;
    float depth_by_rise;
    float per_along; // 0 unless it is warped.
    vec2 half_size;
    float rod_reach;
    float rod_rise;
    vec3 rim; // Height, tooth, teeth.
};

struct Coat {
    ivec4 extent;
    ivec4 contact_extent;
    Paint paint;
    vec2 contact_offset;
    float contact_blur;
    float contact;
};

struct Mark {
    ivec4 extent;
    Paint paint;
    vec2 centre;
    vec2 size;
    vec2 turn;
    float weight;
    float opacity;
    int kind;
};

layout(std140) uniform Setting {
    vec2 corner;
    vec2 pixel_step;
    vec3 contact_tint;
    float unit;
    vec3 shadow;
    float shadow_opacity;
    vec3 aura_colour;
    float aura_opacity;
    vec3 aura;
    float aura_core;
    int part_count;
    int mark_count;
    Mark marks[SCENE_MAX_MARKS];
};
layout(std140) uniform Shapes { Shape shapes[SCENE_MAX_PARTS]; };
layout(std140) uniform Coats { Coat coats[SCENE_MAX_PARTS]; };

out vec4 result;

struct Hit {
    float cover;
    float depth;
    vec3 local;
    vec3 normal;
};

struct Pixel {
    vec4 colour;
    float depth;
    vec2 slope;
};

const float TINY = 1e-12;
const float FAR_AWAY = -1e6;
const float RIM_SOFTNESS = 1.7;

float saturate(float a) {
    return clamp(a, 0.0, 1.0);
}

// Unlike smoothstep, it may run downhill.
float ease(float from, float to, float a) {
    return smoothstep(0.0, 1.0, (a - from) / (to - from));
}

vec3 direction(vec3 vector) {
    return vector * inversesqrt(dot(vector, vector) + TINY);
}

bool holds(ivec4 extent, vec2 at) {
    return all(greaterThanEqual(at, vec2(extent.xz))) && all(lessThan(at, vec2(extent.yw)));
}

// To (along, across), and back again.
vec2 flip(vec2 at, vec2 along) {
    return vec2(dot(at, along), at.x * along.y - at.y * along.x);
}

vec2 unwarp(Shape shape, vec2 at) {
    if (shape.per_along == 0.0) {
        return at;
    }
    at = flip(at, shape.along);
    float share = clamp(at.x * shape.per_along, -1.2, 1.2);
    at.y = (at.y - shape.bend * share * share) / (1.0 + shape.taper * share);
    return flip(at, shape.along);
}

vec3 approach_blob(Shape shape, vec2 at) {
    return vec3(at, dot(at, shape.depth_by_offset)) * shape.to_local;
}

Hit hit_blob(Shape shape, vec2 at) {
    at = unwarp(shape, at);
    vec3 nearest = approach_blob(shape, at);
    float inside = 1.0 - dot(nearest, nearest);
    vec2 gradient = (shape.to_local * nearest).xy;
    float cover = saturate(0.5 + 0.5 * inside * inversesqrt(dot(gradient, gradient) + TINY));
    float rise = sqrt(max(inside, 0.0)) * shape.depth_by_rise;
    vec3 local = nearest + vec3(0.0, 0.0, rise) * shape.to_local;
    return Hit(cover, rise + dot(at, shape.depth_by_offset), local, shape.to_local * local);
}

Hit hit_plate(Shape shape, vec2 at) {
    vec3 face = shape.to_local[2];
    float round_by = min(0.09 * unit, min(shape.half_size.x, shape.half_size.y));
    float depth = -dot(at, face.xy) / face.z;
    vec3 local = vec3(at, depth) * shape.to_local;
    vec2 pixels = local.xy * shape.half_size;
    vec2 beyond = pixels - clamp(pixels, round_by - shape.half_size, shape.half_size - round_by);
    float rolled = ease(round_by * 0.3, round_by * 1.2, length(beyond)) * 1.6 / round_by;
    vec2 lean = (beyond * rolled + local.xy * 0.16) * shape.half_size;
    return Hit(saturate(0.5 + round_by - length(beyond)), depth, local,
               normalize(face) + shape.to_local * vec3(lean, 0.0));
}

Hit hit_rod(Shape shape, vec2 at) {
    float radius = shape.half_size.x;
    float reach = shape.rod_reach;
    at = flip(at, shape.along);
    float cover = saturate(0.5 + radius - length(at - vec2(clamp(at.x, -reach, reach), 0.0)));
    float slice = max(radius * radius - at.y * at.y, 0.0);
    float ball = clamp(at.x + sqrt(slice) * shape.rod_rise / shape.half_size.y, -reach, reach);
    at.x -= ball;
    float rise = sqrt(max(slice - at.x * at.x, 0.0));
    float lean = ball * (at.y * shape.taper + rise * shape.bend);
    at.x += lean;
    vec3 normal = vec3(flip(at, shape.along), rise + lean * shape.rod_rise / reach);
    return Hit(cover, ball * shape.rod_rise / reach + rise, vec3(0.0), normal);
}

float below_rim(Shape shape, vec3 local) {
    float share = fract(abs(local.x) * shape.rim.z / (abs(local.x) + abs(local.z) + 1e-6));
    float height = shape.rim.x + shape.rim.y * (abs(share - 0.5) * 4.0 - 1.0);
    return saturate(0.5 + (height - local.y) * shape.half_size.y / RIM_SOFTNESS);
}

Hit hit_part(Shape shape, vec2 at) {
    Hit hit;
    if (shape.kind == PART_PLATE) {
        hit = hit_plate(shape, at);
    } else if (shape.kind == PART_ROD) {
        hit = hit_rod(shape, at);
    } else {
        hit = hit_blob(shape, at);
        hit.cover *= shape.kind == PART_SHELL ? below_rim(shape, hit.local) : 1.0;
    }
    hit.depth += shape.centre.z;
    hit.normal = direction(hit.normal);
    return hit;
}

float curve_distance(Mark mark, vec2 at) {
    float bow = mark.size.y / (mark.size.x * mark.size.x);
    float nearest = clamp(at.x, -mark.size.x, mark.size.x);
    for (int i = 0; i < 2; i++) {
        float slope = -2.0 * bow * nearest;
        float above = at.y - (mark.size.y - bow * nearest * nearest);
        nearest += (at.x - nearest + above * slope) / (1.0 + slope * slope);
        nearest = clamp(nearest, -mark.size.x, mark.size.x);
    }
    return distance(at, vec2(nearest, mark.size.y - bow * nearest * nearest)) - mark.weight;
}

float spiral_distance(Mark mark, vec2 at) {
    float gap = mark.size.x / 4.6;
    float radius = distance(at, vec2(at.y > 0.0 ? gap / 2.0 : -gap / 2.0, 0.0));
    float inner = at.y > 0.0 ? gap : 2.0 * gap;
    float rings = min(abs(radius - inner), abs(radius - inner - 2.0 * gap));
    float ends = min(distance(at, vec2(-gap / 2.0, 0.0)), distance(at, vec2(-4.5 * gap, 0.0)));
    return min(rings, ends) - mark.weight;
}

float heart_distance(Mark mark, vec2 at) {
    float side = mark.size.x * 0.56;
    float up = at.y + side * 0.15;
    float outward = (abs(at.x) + up) * 0.7071;
    float inward = (up - abs(at.x)) * 0.7071;
    float lobe = length(vec2(outward - side * 0.8, inward)) - side;
    float square = max(abs(inward) - side, outward - side * 0.8);
    return min(lobe, max(square, -outward - side));
}

float mark_cover(Mark mark, vec2 at) {
    at = flip(at - mark.centre, mark.turn) * vec2(1.0, -1.0);
    if (mark.kind == MARK_SPOT) {
        return ease(1.0, 1.0 - max(mark.weight, 1e-6), length(at / mark.size));
    }
    float apart = mark.kind == MARK_CURVE    ? curve_distance(mark, at)
                  : mark.kind == MARK_SPIRAL ? spiral_distance(mark, at)
                                             : heart_distance(mark, at);
    return saturate(0.5 - apart * unit * 0.85);
}

vec3 paint_at(Paint paint, float light) {
    return mix(paint.shade, paint.lit, light);
}

vec3 whiten(vec3 colour, float share) {
    return mix(colour, vec3(1.0), saturate(share));
}

float glint(vec2 at, vec2 centre, float radius) {
    return saturate(0.5 + (radius - length((at - centre) * vec2(1.0, 1.2))) * unit * 0.14);
}

vec3 shade_eye(vec2 at, Paint paint) {
    float iris = ease(0.62, 1.2, distance(at, vec2(0.0, 0.3))) * ease(0.1, -0.5, at.y);
    return whiten(paint_at(paint, iris),
                  glint(at, vec2(-0.27, 0.38), 0.39) + glint(at, vec2(0.36, -0.4), 0.17) * 0.8);
}

vec3 shade(vec2 at, Hit hit, Paint paint, int kind) {
    float light = ease(-0.4, 0.95, dot(hit.normal, vec3(-0.4, 0.6, 0.69)));
    float mirror = dot(hit.normal, vec3(-0.4, 0.62, 0.675));
    float shine = ease(0.974, 0.991, mirror) * 0.85 + ease(0.8, 1.0, mirror) * 0.25;
    float grazing = 1.0 - hit.normal.z;
    float bounce = grazing * grazing * saturate(dot(hit.normal.xy, vec2(0.75, -0.4)));
    vec3 colour = whiten(paint_at(paint, light), (shine + bounce * 0.7) * paint.gloss);
    for (int i = 0; kind == PART_BODY && i < mark_count; i++) {
        if (holds(marks[i].extent, at)) {
            float cover = mark_cover(marks[i], hit.local.xy) * saturate(hit.local.z * 8.0);
            colour = mix(colour, paint_at(marks[i].paint, light), cover * marks[i].opacity);
        }
    }
    return colour;
}

void merge(inout Pixel pixel, Hit hit, vec3 colour) {
    vec2 slope = -hit.normal.xy / max(hit.normal.z, 0.25);
    vec2 apart = slope - pixel.slope;
    float per_pixel = inversesqrt(dot(apart, apart) + 0.05);
    float hides = hit.cover * saturate(0.5 + (hit.depth - pixel.depth) * per_pixel);
    float shows = hides + (hit.cover - hides) * (1.0 - pixel.colour.a);
    pixel.colour = pixel.colour * (1.0 - hides) + vec4(colour, 1.0) * shows;
    if (shows > pixel.colour.a * 0.5) {
        pixel.depth = hit.depth;
        pixel.slope = slope;
    }
}

void draw_contact(inout Pixel pixel, vec2 at, Shape shape, Coat coat) {
    vec3 nearest = approach_blob(shape, unwarp(shape, at - shape.centre.xy - coat.contact_offset));
    float radius = shape.kind == PART_PLATE ? max(abs(nearest.x), abs(nearest.y)) : length(nearest);
    float share = ease(1.0 + coat.contact_blur, 1.0 - coat.contact_blur, radius);
    share *= saturate(1.0 + (shape.centre.z - pixel.depth) * 3.0 / unit) * coat.contact;
    pixel.colour.rgb *= mix(vec3(1.0), contact_tint, share);
}

void draw_part(inout Pixel pixel, vec2 at, Shape shape, Paint paint) {
    Hit hit = hit_part(shape, at - shape.centre.xy);
    if (hit.cover > 0.0) {
        merge(pixel, hit,
              shape.kind == PART_EYE ? shade_eye(hit.local.xy, paint)
                                     : shade(at, hit, paint, shape.kind));
    }
}

// The ellipse is its half width, its half height and the height of its centre.
void draw_behind(inout Pixel pixel, vec2 at, vec3 ellipse, float core, vec3 colour, float opacity) {
    if (opacity > 0.0) {
        float share = ease(1.0, core, length((at - vec2(0.0, ellipse.z)) / ellipse.xy)) * opacity;
        pixel.colour += vec4(colour, 1.0) * share * (1.0 - pixel.colour.a);
    }
}

void main() {
    vec2 at = corner + gl_FragCoord.xy * pixel_step;
    Pixel pixel = Pixel(vec4(0.0), FAR_AWAY, vec2(0.0));
    for (int i = 0; i < part_count; i++) {
        if (holds(coats[i].contact_extent, at)) {
            draw_contact(pixel, at, shapes[i], coats[i]);
        }
        if (holds(coats[i].extent, at)) {
            draw_part(pixel, at, shapes[i], coats[i].paint);
        }
    }
    draw_behind(pixel, at, shadow, 0.25, vec3(0.0), shadow_opacity);
    draw_behind(pixel, at, aura, aura_core, aura_colour, aura_opacity);

    // Its bytes are read back as one ARGB word. Drivers differ in how they would round.
    float alpha = saturate(pixel.colour.a);
    result = floor(vec4(min(pixel.colour.rgb, alpha), alpha).WORD_ORDER * 255.0 + 0.5) / 255.0;
}
