/* All that the settings window shows, as the files and the running pet have it at one moment. */
#pragma once

#include <json.h>

#include "core/growth.h"
#include "core/phrases.h"
#include "modules/proactive/allow_list.h"
#include "store/launch_list.h"
#include "store/members.h"
#include "store/menu_layout.h"

typedef struct Snapshot {
    GlobalSettings global;
    PetSettings pets[CONFIG_SLOT_COUNT];
    Members members;
    Growth growth;
    json_object *todos; /* By todo_report_list(). NULL while that module is off. */
    char **modules;     /* Those that are enabled on disk, and so at the next start. */
    MenuLayout menu_layout;
    LaunchList launch_list;
    AllowList allow_list;
    int service_pid; /* Of system_tools' service, or 0. */
    Phrasebook own_phrases;
    unsigned installed_clients; /* A bit for each of CLIENTS. */
    unsigned connected_clients;
    GPtrArray *problems;
    json_object *status; /* NULL if no pet runs. */
    bool is_pet_late;    /* One runs, and did not answer in time. */
} Snapshot;

/* It touches the disk and the socket. */
Snapshot *snapshot_take(void);
void snapshot_free(Snapshot *snapshot);

/* True of NULL, which is the core. */
bool snapshot_allows(const Snapshot *snapshot, const char *module);
/* Whether the running pet has yet to take it up. */
bool snapshot_module_awaits_restart(const Snapshot *snapshot, const char *module);
bool snapshot_setting_awaits_restart(const Snapshot *snapshot, const Setting *setting);
