/* Affine transforms in three dimensions. */
#pragma once

typedef struct Vec3 {
    float x;
    float y;
    float z;
} Vec3;

/* Row by row; the last column is the shift. */
typedef struct Transform {
    float m[3][4];
} Transform;

Transform transform_identity(void);

/* Each acts in the local space of `parent`. Turns are anticlockwise seen from the axis's tip. */
Transform transform_join(Transform parent, Transform child);
Transform transform_move(Transform parent, Vec3 by);
Transform transform_scale(Transform parent, Vec3 by);
Transform transform_turn_x(Transform parent, float angle);
Transform transform_turn_y(Transform parent, float angle);
Transform transform_turn_z(Transform parent, float angle);

Vec3 transform_point(const Transform *transform, Vec3 point);
/* Undoes the turn and scale. The result has no shift. */
Transform transform_invert_axes(const Transform *transform);
