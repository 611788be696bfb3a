/* An import by `perch pack import`. It is the model's, so it goes on while other pages show. */
#pragma once

#include "panel/settings/model.h"

/* While one runs, these wait for it. `paths` ends with NULL. */
void import_start(Model *model, const char *const *paths);
/* `files` holds GFile. */
void import_start_files(Model *model, GListModel *files);
/* What has been installed by then stays. */
void import_cancel(Model *model);
bool import_has_failed(const Model *model);
void import_dismiss(Model *model);
