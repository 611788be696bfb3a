#include "core/haunts.h"

/* Each drop weakens the earlier ones, so that one stray drop moves only a home of one drop. */
#define FADE 0.75F

Point haunts_add(Haunts *haunts, Point spot, float reach, bool remembers) {
    Haunt *list = haunts->list;
    int found = -1;
    for (int i = HAUNTS_MAX - 1; i >= 0; i--) {
        list[i].fondness *= remembers ? FADE : 0;
        found = point_distance(list[i].spot, spot) <= reach ? i : found;
    }
    Haunt haunt = {spot, found < 0 ? 1 : list[found].fondness + 1};
    int place = found < 0 ? HAUNTS_MAX - 1 : found;
    for (; place > 0 && list[place - 1].fondness <= haunt.fondness; place--) {
        list[place] = list[place - 1];
    }
    list[place] = haunt;
    return list[0].spot;
}

void haunts_map(Haunts *haunts, Box from, Box to) {
    for (int i = 0; i < HAUNTS_MAX; i++) {
        haunts->list[i].spot = box_map(from, to, haunts->list[i].spot);
    }
}
