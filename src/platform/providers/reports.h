/* Takes reports over D-Bus from a script inside the compositor, and from nobody else.
 *
 * The script keeps one report of each kind out at a time, so holding back the answer sets its pace
 * with no call to it, and no timer runs unless something has changed. */
#pragma once

#include <gio/gio.h>

#include "platform/providers/provider.h"

typedef struct Reports Reports;

typedef struct Reporter {
    const char *bus_name; /* The compositor's. */
    /* The name has a new owner. */
    void (*found)(Reports *reports);
    /* Causes, with the way out. These and that of a silence are marked with N_(). */
    const char *absence;
    const char *nonsense;
    bool comes_by_itself; /* So that silence is no reason to start again. */
} Reporter;

typedef enum ReportKind {
    REPORT_SURVEY,
    REPORT_POINTER,
    REPORT_KIND_COUNT
} ReportKind;

typedef struct HeldAnswer {
    GDBusMethodInvocation *call;
    guint timer;
} HeldAnswer;

/* A provider's state starts with this. */
struct Reports {
    ProviderHost *host;
    const Reporter *reporter;
    GDBusConnection *bus; /* NULL until the compositor is found, as is `owner`. */
    char *owner;
    Interest interest;
    HeldAnswer held[REPORT_KIND_COUNT];
    const char *silence;
    guint deadline;
    guint watch;
    guint object;
};

void reports_start(Reports *reports, ProviderHost *host, const Reporter *reporter);
void reports_stop(Reports *reports);
void reports_set_interest(void *state, Interest interest);
/* Tells the host of `cause` unless a survey comes in time. */
void reports_expect(Reports *reports, guint milliseconds, const char *cause);
/* Calls the compositor, if it is there. `done` may be NULL. */
void reports_call(const Reports *reports, const char *path, const char *interface,
                  const char *method, GVariant *parameters, GCancellable *cancellable,
                  GAsyncReadyCallback done, void *user_data);
