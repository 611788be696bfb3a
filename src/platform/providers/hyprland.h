/* Hyprland, through its socket for requests and its socket of events. */
#pragma once

#include <json.h>

#include "platform/providers/provider.h"

extern const ProviderOps HYPRLAND_PROVIDER;

#define HYPRLAND_MAX_URGENT 16

/* What only events tell. Windows are given by their addresses. */
typedef struct HyprlandNews {
    bool knows_focus;
    uint64_t focus;
    uint64_t urgent[HYPRLAND_MAX_URGENT];
} HyprlandNews;

/* From the answers to j/monitors and j/clients. False if they are not that. */
bool hyprland_read(json_object *monitors, json_object *clients, const HyprlandNews *news,
                   Survey *survey);
/* 0 if none of the clients has this id. */
uint64_t hyprland_address_of(json_object *clients, uint32_t id);
