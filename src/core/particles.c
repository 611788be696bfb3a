#include "core/particles.h"

#include "core/time.h"

typedef struct Burst {
    int count;
    float height; /* Where on the body it starts, from the feet. */
    float spread; /* To either side of straight up, in radians. */
    float speed;
    float gravity;
    float drag;
    float life;
    float sway;
} Burst;

static const Burst BURSTS[] = {
    [PARTICLE_FEATHER] = {6, 0.25F, 1.25F, 380, 230, 4.5F, 1.25F, 0.7F},
    [PARTICLE_HEART] = {3, 0.7F, 0.85F, 130, -90, 2.6F, 1.2F, 0.25F},
    [PARTICLE_CONFETTI] = {22, 0.75F, 1.05F, 520, 420, 3.6F, 1.45F, 1.2F},
    [PARTICLE_SHELL] = {10, 0.5F, 1.45F, 430, 900, 2.2F, 0.7F, 1.2F},
    [PARTICLE_SPARKLE] = {7, 0.55F, 1.5F, 270, 90, 3.4F, 0.95F, 0.3F},
};

void particles_burst(Particles *particles, ParticleKind kind, Box body, float scale,
                     Random *random) {
    const Burst *burst = &BURSTS[kind];
    Point origin = {box_centre(body).x, mix(body.bottom, body.top, burst->height)};
    for (int i = 0; i < burst->count && particles->count < PARTICLES_MAX; i++) {
        float share = (float)i / (float)(burst->count - 1) * 2 - 1;
        float angle = share * burst->spread + random_between(random, -0.15F, 0.15F);
        Point way = {sinf(angle), -cosf(angle)};
        float speed = burst->speed * scale * random_between(random, 0.65F, 1.15F);
        float life = burst->life * random_between(random, 0.75F, 1.1F);
        particles->list[particles->count++] = (Particle){
            .kind = kind,
            .position = point_add(origin, point_scale(way, box_width(body) * 0.4F)),
            .velocity = point_scale(way, speed),
            .tint = kind == PARTICLE_CONFETTI ? i % PARTICLE_TINTS : 0,
            .life = life,
            .sway_phase = random_between(random, 0, TURN),
        };
    }
}

void particles_step(Particles *particles, float scale) {
    for (int i = particles->count - 1; i >= 0; i--) {
        Particle *particle = &particles->list[i];
        const Burst *burst = &BURSTS[particle->kind];
        float sway = sinf(particle->age * 7 + particle->sway_phase) * burst->sway;
        particle->age += STEP_SECONDS;
        particle->velocity.x += sway * 260 * scale * STEP_SECONDS;
        particle->velocity.y += burst->gravity * scale * STEP_SECONDS;
        particle->velocity = point_scale(particle->velocity, 1 - burst->drag * STEP_SECONDS);
        particle->position =
            point_add(particle->position, point_scale(particle->velocity, STEP_SECONDS));
        particle->angle = sway;
        particle->size =
            clamp(fminf(particle->age * 12, (particle->life - particle->age) * 3.5F), 0, 1);
        if (particle->age >= particle->life) {
            *particle = particles->list[--particles->count];
        }
    }
}
