/* Feathers, hearts, sparkles, confetti and eggshell. */
#pragma once

#include "core/geometry.h"
#include "core/random.h"

#define PARTICLES_MAX 32
#define PARTICLE_TINTS 5

typedef enum ParticleKind {
    PARTICLE_NONE,
    PARTICLE_FEATHER,
    PARTICLE_HEART,
    PARTICLE_SPARKLE,
    PARTICLE_CONFETTI,
    PARTICLE_SHELL,
    PARTICLE_SNORE, /* Stands still beside a sleeper, and is never in a burst. */
} ParticleKind;

typedef struct Particle {
    ParticleKind kind;
    Point position;
    Point velocity;
    int tint;
    float angle;
    float size; /* 0 to 1. They shrink away, since without a compositor nothing can fade. */
    float age;
    float life;
    float sway_phase;
} Particle;

typedef struct Particles {
    Particle list[PARTICLES_MAX];
    int count;
} Particles;

void particles_burst(Particles *particles, ParticleKind kind, Box body, float scale,
                     Random *random);
void particles_step(Particles *particles, float scale);
