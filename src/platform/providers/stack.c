#include "platform/providers/stack.h"

static int compare(const void *first, const void *second) {
    const StackedWindow *a = first;
    const StackedWindow *b = second;
    if (a->provided.is_in_view != b->provided.is_in_view) {
        return a->provided.is_in_view ? 1 : -1;
    }
    return a->layer - b->layer;
}

/* Those out of view come first, and so are the first to be left out. */
void stack_into_survey(GArray *stack, Survey *survey) {
    g_array_sort(stack, compare);
    survey->window_count = MIN((int)stack->len, DESK_MAX_WINDOWS);
    for (int i = 0; i < survey->window_count; i++) {
        survey->windows[i] =
            g_array_index(stack, StackedWindow, stack->len - survey->window_count + i).provided;
    }
}
