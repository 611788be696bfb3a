#include "core/grip.h"

#include <string.h>

/* The height of the body's centre, as a share of the pet's. */
#define CENTRE_HEIGHT 0.456F
/* Nearer samples are merged, so that a fast mouse cannot crowd out the span. */
#define SAMPLE_GAP MILLISECONDS(4)
/* Across a longer gap the pointer was still, not slow. */
#define PAUSE_GAP MILLISECONDS(50)

#define SWING_FEEL ((SpringFeel){1.7F, 0.22F})
#define WIDEST_SWING 0.62F
#define SWING_SPEED 1500.0F
/* Of a slingshot: radians for each pixel of sideways pull. */
#define LEAN_PER_PULL 0.0016F
#define SHAKE_SPEED 650.0F
#define SHAKE_GAP MILLISECONDS(420)
#define DIZZYING_SHAKES 5

Point grip_centre(const Terrain *terrain, Point feet) {
    return (Point){feet.x, feet.y - terrain->size * CENTRE_HEIGHT};
}

void grip_press(Grip *grip, const Terrain *terrain, Point feet, Point pointer, Time now) {
    *grip = (Grip){
        .is_held = true,
        .pressed_at = pointer,
        .to_centre = point_subtract(grip_centre(terrain, feet), pointer),
        .samples = {{now, pointer}},
        .sample_count = 1,
    };
}

void grip_move(Grip *grip, Point pointer, Time now) {
    if (grip->sample_count < 2 || grip->samples[0].time - grip->samples[1].time >= SAMPLE_GAP) {
        memmove(grip->samples + 1, grip->samples, sizeof(GripSample) * (GRIP_SAMPLES - 1));
        grip->sample_count += grip->sample_count < GRIP_SAMPLES;
    }
    grip->samples[0] = (GripSample){now, pointer};
}

bool grip_has_left_press(const Grip *grip, float screen_scale) {
    return point_distance(grip->samples[0].point, grip->pressed_at) >=
           GRIP_DRAG_DISTANCE * screen_scale;
}

Point grip_velocity(const Grip *grip, Time now) {
    if (grip->is_aiming) {
        return (Point){0, 0};
    }
    Time from = now - GRIP_VELOCITY_SPAN;
    int index = 0;
    while (index + 1 < grip->sample_count && grip->samples[index].time > from) {
        index++;
    }
    GripSample old = grip->samples[index];
    if (index > 0 && old.time < from) {
        GripSample next = grip->samples[index - 1];
        Time gap = next.time - old.time;
        float share = gap < PAUSE_GAP ? (float)(from - old.time) / (float)gap : 0;
        old.point =
            (Point){mix(old.point.x, next.point.x, share), mix(old.point.y, next.point.y, share)};
    }
    float seconds = clamp(time_seconds(now - old.time), 0.03F, time_seconds(GRIP_VELOCITY_SPAN));
    return point_scale(point_subtract(grip->samples[0].point, old.point), 1 / seconds);
}

static void count_shakes(Grip *grip, Point velocity, Time now) {
    if (now - grip->shaken_at > SHAKE_GAP) {
        grip->shakes = 0;
    }
    float along = fabsf(velocity.x) > fabsf(velocity.y) ? velocity.x : velocity.y;
    if (fabsf(along) > SHAKE_SPEED && sign_of(along) != grip->shake_direction) {
        grip->shake_direction = sign_of(along);
        grip->shaken_at = now;
        grip->shakes++;
    }
}

bool grip_step(Grip *grip, const Terrain *terrain, Time now) {
    Point velocity = point_scale(grip_velocity(grip, now), 1 / terrain->scale);
    count_shakes(grip, velocity, now);
    float pull = (grip->anchor.x - grip->samples[0].point.x) / terrain->scale;
    float trail = clamp(grip->is_aiming ? pull * LEAN_PER_PULL : velocity.x / SWING_SPEED,
                        -WIDEST_SWING, WIDEST_SWING);
    return spring_step(&grip->swing, trail, SWING_FEEL) || point_length(velocity) > 0;
}

bool grip_is_shaken(const Grip *grip) {
    return grip->shakes >= DIZZYING_SHAKES;
}

Point grip_feet(const Grip *grip, const Terrain *terrain) {
    if (grip->is_aiming) {
        return box_clamp(terrain->arena, grip->anchor);
    }
    float cosine = cosf(grip->swing.value);
    float sine = sinf(grip->swing.value);
    Point arm = grip->to_centre;
    Point centre = point_add(grip->samples[0].point,
                             (Point){arm.x * cosine - arm.y * sine, arm.x * sine + arm.y * cosine});
    return (Point){centre.x, centre.y + terrain->size * CENTRE_HEIGHT};
}
