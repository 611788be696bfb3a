/* todos.json. An entry that cannot be read is reported, and stays in the file as it is. */
#pragma once

#include "store/todo_rules.h"

/* Never fails: see stored_file_load(). `problems` may be NULL. */
TodoList *todo_file_load(const Clock *clock, GPtrArray *problems);

/* Nothing is saved if it fails. */
typedef bool (*TodoEdit)(TodoList *list, void *data, GError **error);
/* Reads, edits and saves under a lock. */
bool todo_file_edit(const Clock *clock, TodoEdit edit, void *data, GError **error);
