/* To-dos as they are shown, in the JSON that docs/todo.md describes. The caller puts it. */
#pragma once

#include "store/todo_rules.h"
#include "json/members.h"

json_object *todo_report(const Todo *todo, const Clock *clock);
/* "focus", and "todos": the most pressing first, and those that are done last. */
json_object *todo_report_list(const TodoList *list, const Clock *clock);
