/* A run of pixels as one vector. This is the only file that knows an instruction set. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#if defined(__AVX2__)
#include <immintrin.h>
#define LANES 8
#define LANES_NAME "avx2"
#elif defined(__SSE2__)
#include <emmintrin.h>
#define LANES 4
#define LANES_NAME "sse2"
#elif defined(__aarch64__)
#include <arm_neon.h>
#define LANES 4
#define LANES_NAME "neon"
#else
#define LANES 4
#define LANES_NAME "portable"
#endif

#define INLINE static inline __attribute__((always_inline))

typedef float Lanes __attribute__((vector_size(LANES * 4)));
/* Also what a comparison gives: all ones where it holds. */
typedef int32_t IntLanes __attribute__((vector_size(LANES * 4)));
typedef uint32_t PixelLanes __attribute__((vector_size(LANES * 4)));

INLINE Lanes all(float value) {
    return value - (Lanes){0};
}

INLINE Lanes pick(IntLanes condition, Lanes yes, Lanes no) {
    return (Lanes)((condition & (IntLanes)yes) | (~condition & (IntLanes)no));
}

// clang-format off
#if defined(__AVX2__)
INLINE Lanes least(Lanes a, Lanes b) { return _mm256_min_ps(a, b); }
INLINE Lanes most(Lanes a, Lanes b) { return _mm256_max_ps(a, b); }
INLINE Lanes inverse_root(Lanes a) { return _mm256_rsqrt_ps(a); }
INLINE bool any(IntLanes a) { return _mm256_movemask_ps((Lanes)a) != 0; }
#elif defined(__SSE2__)
INLINE Lanes least(Lanes a, Lanes b) { return _mm_min_ps(a, b); }
INLINE Lanes most(Lanes a, Lanes b) { return _mm_max_ps(a, b); }
INLINE Lanes inverse_root(Lanes a) { return _mm_rsqrt_ps(a); }
INLINE bool any(IntLanes a) { return _mm_movemask_ps((Lanes)a) != 0; }
#elif defined(__aarch64__)
INLINE Lanes least(Lanes a, Lanes b) { return vminq_f32(a, b); }
INLINE Lanes most(Lanes a, Lanes b) { return vmaxq_f32(a, b); }
INLINE bool any(IntLanes a) { return vmaxvq_u32((uint32x4_t)a) != 0; }
INLINE Lanes inverse_root(Lanes a) {
    Lanes guess = vrsqrteq_f32(a);
    return guess * vrsqrtsq_f32(a * guess, guess);
}
#else
INLINE Lanes least(Lanes a, Lanes b) { return pick(a < b, a, b); }
INLINE Lanes most(Lanes a, Lanes b) { return pick(a > b, a, b); }
INLINE bool any(IntLanes a) { return (a[0] | a[1] | a[2] | a[3]) != 0; }
INLINE Lanes inverse_root(Lanes a) {
    return 1 / (Lanes){__builtin_sqrtf(a[0]), __builtin_sqrtf(a[1]), __builtin_sqrtf(a[2]),
                       __builtin_sqrtf(a[3])};
}
#endif
// clang-format on

/* Keeps a zero length from becoming a NaN. */
#define TINY 1e-12F

INLINE Lanes root(Lanes a) {
    return a * inverse_root(a + TINY);
}

INLINE Lanes magnitude(Lanes a) {
    return (Lanes)((IntLanes)a & INT32_MAX);
}

INLINE Lanes within(Lanes a, float low, float high) {
    return least(most(a, all(low)), all(high));
}

INLINE Lanes saturate(Lanes a) {
    return within(a, 0, 1);
}

/* An eased 0 to 1 as `a` goes from `from` to `to`. */
INLINE Lanes ease(float from, float to, Lanes a) {
    Lanes share = saturate((a - from) * (1 / (to - from)));
    return share * share * (3 - 2 * share);
}

/* The middle of each pixel, from the left of the run. */
INLINE Lanes lane_centres(void) {
    Lanes centres;
    for (int i = 0; i < LANES; i++) {
        centres[i] = (float)i + 0.5F;
    }
    return centres;
}
