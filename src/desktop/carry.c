/* Sessions, their birds and quiet mode cross a restart in a file that is only in memory. */
#include "desktop/app.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "platform/system/files.h"

#define CARRY_VARIABLE "PERCH_CARRY_FD"

typedef struct Borrowing {
    uint64_t session;
    Point feet;
} Borrowing;

/* The sessions follow as they lie in memory, so only the same version can read them. */
typedef struct Header {
    char version[32];
    size_t sizes; /* Of this and of a session. */
    int count;    /* Those after so many are the departed. */
    bool is_hidden;
    Quiet quiet;
    int selected_slot;
    Borrowing borrowings[CONFIG_SLOT_COUNT];
} Header;

#define SIZES (sizeof(Header) + sizeof(Session))

void carry_pack(const App *app) {
    const Sessions *sessions = &app->world.sessions;
    Header header = {PERCH_VERSION,    SIZES,
                     sessions->count,  app->world.is_hidden,
                     app->world.quiet, app->world.selected_slot};
    FOR_EACH_PET (pet, &app->world) {
        header.borrowings[pet->slot] =
            (Borrowing){pet->loan.is_over ? 0 : pet->loan.session, pet->body.feet};
    }
    ssize_t length = (ssize_t)sizeof(Session) * sessions->count;
    ssize_t more = (ssize_t)sizeof(Session) * sessions->departed_count;
    int fd = files_open_in_memory("perch-carry");
    if (write(fd, &header, sizeof header) == sizeof header &&
        write(fd, sessions->list, length) == length &&
        write(fd, sessions->departed, more) == more) {
        g_autofree char *number = g_strdup_printf("%d", fd);
        g_setenv(CARRY_VARIABLE, number, true);
    }
}

static void lend_again(App *app, int slot, Borrowing borrowing) {
    if (!borrowing.session || !app->world.lends_pets || app->flock.members.has[slot]) {
        return;
    }
    roost_take(app, slot, roost_read(slot));
    PetTraits traits = roost_traits(app, slot);
    TELL(app, STIMULUS_LEND_PET, slot, .traits = &traits, .session = borrowing.session);
    TELL(app, STIMULUS_PLACE, slot, .point = borrowing.feet);
}

void carry_unpack(App *app) {
    const char *number = g_getenv(CARRY_VARIABLE);
    if (!number) {
        return;
    }
    int fd = (int)strtol(number, NULL, 10);
    Header header;
    if (pread(fd, &header, sizeof header, 0) == sizeof header &&
        strncmp(header.version, PERCH_VERSION, sizeof header.version) == 0 &&
        header.sizes == SIZES) {
        Session session;
        for (off_t i = 0; pread(fd, &session, sizeof session,
                                (off_t)(sizeof header + i * sizeof session)) == sizeof session;
             i++) {
            TELL(app, STIMULUS_CARRY_SESSION, .carried = &session,
                 .has_departed = i >= header.count);
        }
        if (header.is_hidden) {
            TELL(app, STIMULUS_HIDE, .is_on = true);
        }
        TELL(app, STIMULUS_SELECT, header.selected_slot);
        /* A replay could not tell that a later result is by the same agent and project. */
        for (int i = 0; app->recorder && i < header.quiet.named_count; i++) {
            header.quiet.named[i].is_sealed = true;
        }
        TELL(app, STIMULUS_CARRY_QUIET, .quiet = &header.quiet);
        for (int slot = 0; slot < CONFIG_SLOT_COUNT; slot++) {
            lend_again(app, slot, header.borrowings[slot]);
        }
        TELL(app, STIMULUS_NOTICE);
    }
    close(fd);
    g_unsetenv(CARRY_VARIABLE);
}
