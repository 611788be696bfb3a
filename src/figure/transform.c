#include "figure/transform.h"

#include <math.h>

Transform transform_identity(void) {
    return (Transform){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
}

Transform transform_join(Transform parent, Transform child) {
    Transform joined;
    for (int row = 0; row < 3; row++) {
        const float *from = parent.m[row];
        for (int column = 0; column < 4; column++) {
            joined.m[row][column] = from[0] * child.m[0][column] + from[1] * child.m[1][column] +
                                    from[2] * child.m[2][column];
        }
        joined.m[row][3] += from[3];
    }
    return joined;
}

Transform transform_move(Transform parent, Vec3 by) {
    Vec3 origin = transform_point(&parent, by);
    parent.m[0][3] = origin.x;
    parent.m[1][3] = origin.y;
    parent.m[2][3] = origin.z;
    return parent;
}

Transform transform_scale(Transform parent, Vec3 by) {
    for (int row = 0; row < 3; row++) {
        parent.m[row][0] *= by.x;
        parent.m[row][1] *= by.y;
        parent.m[row][2] *= by.z;
    }
    return parent;
}

/* Turns axis `from` toward axis `to`. */
static Transform turn(Transform parent, int from, int to, float angle) {
    if (angle == 0) {
        return parent;
    }
    float cosine = cosf(angle);
    float sine = sinf(angle);
    for (int row = 0; row < 3; row++) {
        float a = parent.m[row][from];
        float b = parent.m[row][to];
        parent.m[row][from] = a * cosine + b * sine;
        parent.m[row][to] = b * cosine - a * sine;
    }
    return parent;
}

Transform transform_turn_x(Transform parent, float angle) {
    return turn(parent, 1, 2, angle);
}

Transform transform_turn_y(Transform parent, float angle) {
    return turn(parent, 2, 0, angle);
}

Transform transform_turn_z(Transform parent, float angle) {
    return turn(parent, 0, 1, angle);
}

Vec3 transform_point(const Transform *transform, Vec3 point) {
    float result[3];
    for (int row = 0; row < 3; row++) {
        const float *m = transform->m[row];
        result[row] = m[0] * point.x + m[1] * point.y + m[2] * point.z + m[3];
    }
    return (Vec3){result[0], result[1], result[2]};
}

Transform transform_invert_axes(const Transform *transform) {
    const float(*m)[4] = transform->m;
    Transform adjugate = {0};
    for (int row = 0; row < 3; row++) {
        const float *next = m[(row + 1) % 3];
        const float *last = m[(row + 2) % 3];
        adjugate.m[0][row] = next[1] * last[2] - next[2] * last[1];
        adjugate.m[1][row] = next[2] * last[0] - next[0] * last[2];
        adjugate.m[2][row] = next[0] * last[1] - next[1] * last[0];
    }
    float inverse =
        1 / (m[0][0] * adjugate.m[0][0] + m[0][1] * adjugate.m[1][0] + m[0][2] * adjugate.m[2][0]);
    return transform_scale(adjugate, (Vec3){inverse, inverse, inverse});
}
