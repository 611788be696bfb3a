/* The keys are the members' own names, so to rename one is to change the format. */
#include "recording/fields.h"

#include <limits.h>

#include "pack/pack.h"

#define FARTHEST 1e7
#define LATEST 0x1p52
#define MANY 1e9

/* OWNER is the struct whose table is being written. */
#define MEMBER(member) (((OWNER *)0)->member)
// NOLINTNEXTLINE(bugprone-sizeof-expression)
#define AT(member) #member, offsetof(OWNER, member), sizeof(MEMBER(member))
#define ITEM(type, ...) (&(const Field){"item", 0, sizeof(type), __VA_ARGS__})
#define FIELDS(...) ((const Field[]){__VA_ARGS__, {0}})

const char *field_name_of(const Field *field, int number) {
    return field->names ? field->names[number] : field->name_of ? field->name_of(number) : NULL;
}

/* A new mood or topic goes among the others, so their numbers do not last. */
static const char *name_mood(int mood) {
    return mood_name((Mood)mood);
}

static const char *name_topic(int topic) {
    return TOPICS[topic].key;
}

// clang-format off
#define PLAIN(member, type) {AT(member), type}
#define BOOL(member) PLAIN(member, FIELD_BOOL)
#define INT(member, least, most) {AT(member), FIELD_INT, least, most}
#define COUNT(member) INT(member, 0, MANY)
#define CHOICE(member, count, names) {AT(member), FIELD_INT, 0, (count) - 1, names}
#define ENUM(member, count) CHOICE(member, count, NULL)
#define NAMED(member, count, namer) {AT(member), FIELD_INT, 0, (count) - 1, .name_of = (namer)}
#define UNSIGNED(member) {AT(member), FIELD_UNSIGNED, 0, UINT32_MAX}
#define TIME(member) {AT(member), FIELD_WIDE, 0, LATEST}
#define FLOAT(member, least, most) {AT(member), FIELD_FLOATS, least, most}
#define PIXELS(member) FLOAT(member, -FARTHEST, FARTHEST)
#define STRUCT(member, fields) {AT(member), FIELD_STRUCT, .inner = (fields)}
#define POINTER(member, fields) \
    {AT(member), FIELD_POINTER, .inner = (fields), .extent = sizeof(*MEMBER(member))}
#define ARRAY_TO(member, count, item) \
    {AT(member), FIELD_ARRAY, 0, LENGTH_OF(MEMBER(member)), .inner = (item), \
     .count_offset = (count)}
#define ARRAY(member, count, item) ARRAY_TO(member, offsetof(OWNER, count), item)
#define WHOLE_ARRAY(member, item) ARRAY_TO(member, NO_COUNT, item)
#define SLICE(member, count, least, most, item) \
    {AT(member), FIELD_SLICE, least, most, .inner = (item), .count_offset = offsetof(OWNER, count)}
#define STRUCTS(type, fields) ITEM(type, FIELD_STRUCT, .inner = (fields))

#define OWNER Screen
static const Field SCREEN[] = {
    PLAIN(name, FIELD_ID), PIXELS(bounds), PIXELS(work), FLOAT(scale, 0.1, 16), PIXELS(logical),
    BOOL(is_stand_in), {0},
};
#undef OWNER

#define OWNER DeskWindow
static const char *const WINDOW_KINDS[WINDOW_KIND_COUNT] = {"normal", "panel", "menu"};
static const Field WINDOW[] = {
    UNSIGNED(id), CHOICE(kind, WINDOW_KIND_COUNT, WINDOW_KINDS), PIXELS(frame), BOOL(is_focused),
    BOOL(is_fullscreen), BOOL(wants_attention), PIXELS(trim), {0},
};
#undef OWNER

#define OWNER DeskSlot
static const Field DESK_SLOT[] = {
    UNSIGNED(id), PIXELS(seat), PIXELS(length), UNSIGNED(window), {0},
};
#undef OWNER

#define OWNER Desk
static const Field DESK[] = {
    ARRAY(screens, screen_count, STRUCTS(Screen, SCREEN)),
    ARRAY(windows, window_count, STRUCTS(DeskWindow, WINDOW)),
    ARRAY(slots, slot_count, STRUCTS(DeskSlot, DESK_SLOT)),
    {0},
};
#undef OWNER

#define OWNER Growth
static const Field GROWTH[] = {
    BOOL(is_egg), INT(xp, 0, INT_MAX), COUNT(streak), COUNT(last_day), COUNT(turns),
    COUNT(verified), COUNT(applied), {0},
};
#undef OWNER

#define OWNER Act
static const Field ACT[] = {
    NAMED(mood, MOOD_COUNT, name_mood), CHOICE(gear, GEAR_COUNT, GEAR_NAMES),
    {AT(ends), FIELD_WIDE, 0, (double)TIME_NEVER}, {0},
};
#undef OWNER

#define OWNER HeldResult
static const Field HELD_RESULT[] = {
    PLAIN(who, FIELD_WORDS), NAMED(topic, TOPIC_ERROR + 1, name_topic), COUNT(times),
    BOOL(is_sealed), {0},
};
#undef OWNER

#define OWNER Quiet
static const Field QUIET[] = {
    TIME(ends), BOOL(owes_summary), COUNT(held),
    ARRAY(named, named_count, STRUCTS(HeldResult, HELD_RESULT)), COUNT(unnamed),
    COUNT(unnamed_failures), INT(level_before, 0, GROWTH_TOP_LEVEL), {0},
};
#undef OWNER

#define OWNER TerminalHint
static const Field TERMINAL[] = {PLAIN(pid, FIELD_PID), {0}};
#undef OWNER

#define OWNER AgentEvent
static const char *const EVENT_NAMES[EVENT_KIND_COUNT] = {
    "working", "needs-you", "finished", "applied", "error", "idle", "ended", "present",
};
static const char *const DOINGS[DOING_COUNT] = DOING_NAMES;
static const Field EVENT[] = {
    CHOICE(kind, EVENT_KIND_COUNT, EVENT_NAMES), PLAIN(agent, FIELD_AGENT),
    PLAIN(session, FIELD_ID), PLAIN(turn, FIELD_ID), PLAIN(project, FIELD_WORDS),
    PLAIN(text, FIELD_WORDS), BOOL(verified), BOOL(was_counted), BOOL(starts_turn),
    CHOICE(doing, DOING_COUNT, DOINGS), ENUM(only_if, CONDITION_COUNT), BOOL(tool_failed),
    BOOL(is_retrying), COUNT(expires), PLAIN(request, FIELD_ID), ENUM(settles, SETTLES_COUNT),
    BOOL(changed_files), ENUM(check, CHECK_OUTCOME_COUNT), ENUM(outcome, CHECK_OUTCOME_COUNT),
    UNSIGNED(check_kinds), PLAIN(parent, FIELD_ID), PLAIN(helper, FIELD_ID),
    ENUM(helper_change, HELPER_CHANGE_COUNT), BOOL(counts_helpers), COUNT(helpers), BOOL(has_plan),
    COUNT(plan_done), COUNT(plan_total), PLAIN(task, FIELD_ID),
    ENUM(task_change, TASK_CHANGE_COUNT), PLAIN(origin, FIELD_ID), PLAIN(pid, FIELD_PID),
    STRUCT(terminal, TERMINAL), {0},
};
#undef OWNER

#define OWNER IdSet
static const Field ID_SET[] = {ARRAY(ids, count, ITEM(uint32_t, FIELD_ID_HASH)), {0}};
#undef OWNER

#define OWNER OpenRequest
static const Field REQUEST[] = {PLAIN(helper, FIELD_ID_HASH), PLAIN(request, FIELD_ID_HASH), {0}};
#undef OWNER

#define OWNER PendingCheck
static const Field PENDING_CHECK[] = {PLAIN(request, FIELD_ID_HASH), UNSIGNED(kinds), {0}};
#undef OWNER

#define OWNER Session
static const Field SESSION[] = {
    PLAIN(agent, FIELD_AGENT), PLAIN(id, FIELD_ID), PLAIN(project, FIELD_WORDS),
    ENUM(state, SESSION_ERROR + 1), ENUM(result, RESULT_DONE + 1), TIME(since), TIME(result_at),
    BOOL(is_unseen), TIME(last_heard), TIME(expires_after), PLAIN(step, FIELD_WORDS),
    PLAIN(question, FIELD_WORDS),
    WHOLE_ARRAY(latest_steps, ITEM(char[AGENT_TEXT_BYTES], FIELD_WORDS)),
    ARRAY(requests, request_count, STRUCTS(OpenRequest, REQUEST)),
    CHOICE(doing, DOING_COUNT, DOINGS), PLAIN(turn, FIELD_ID), TIME(turn_began),
    COUNT(turns_finished), BOOL(has_stopped), BOOL(is_presenting), BOOL(has_failed),
    BOOL(is_retrying), BOOL(changed_files), UNSIGNED(passed_checks), UNSIGNED(failed_checks),
    WHOLE_ARRAY(pending_checks, STRUCTS(PendingCheck, PENDING_CHECK)), COUNT(helpers),
    STRUCT(helper_ids, ID_SET), STRUCT(child_sessions, ID_SET), COUNT(plan_done),
    COUNT(plan_total), STRUCT(open_tasks, ID_SET), STRUCT(done_tasks, ID_SET),
    PLAIN(origin, FIELD_ID), PLAIN(pid, FIELD_PID), STRUCT(terminal, TERMINAL), BOOL(seeks_window),
    UNSIGNED(window), {0},
};
#undef OWNER

#define OWNER Choice
static const Field CLIP_CHOICE[] = {ENUM(clip, PACK_MAX_CLIPS), FLOAT(weight, 0, MANY), {0}};
#undef OWNER

#define OWNER Casting
const Field CASTING = SLICE(choices, count, 0, PACK_MAX_FRAMES, STRUCTS(Choice, CLIP_CHOICE));
#undef OWNER

#define OWNER Clip
static const Field CLIP[] = {
    SLICE(ends, frame_count, 1, PACK_MAX_FRAMES, ITEM(Time, FIELD_WIDE, 1, LATEST)),
    SLICE(travelled, frame_count, 0, PACK_MAX_FRAMES, ITEM(float, FIELD_FLOATS, -MANY, MANY)),
    BOOL(is_uneven), INT(facing, -1, 1), BOOL(mirrors), BOOL(loops), BOOL(turns), {0},
};
#undef OWNER

#define OWNER Character
const Field CHARACTER_FIELDS[] = {
    INT(serial, 1, MANY), SLICE(clips, clip_count, 1, PACK_MAX_CLIPS, STRUCTS(Clip, CLIP)),
    FLOAT(half_width, 0.01, FARTHEST), FLOAT(height, 0.01, FARTHEST), INT(dot, 0, PACK_MAX_SIDE),
    {0},
};
#undef OWNER

#define OWNER PetTraits
static const Field TRAITS[] = {
    FLOAT(size, 16, 512), BOOL(wanders), BOOL(hides_in_fullscreen), BOOL(roams),
    CHOICE(accessory, ACCESSORY_NEWEST + 1, ACCESSORY_NAMES), BOOL(reduces_motion),
    ENUM(work_place, WORK_ON_TERMINAL + 1), ENUM(liveliness, LIVELINESS_OFF + 1),
    CHOICE(physics, PHYSICS_COUNT, PHYSICS_NAMES), FLOAT(extra_speed, -0.9, 9), BOOL(peeks),
    BOOL(is_locked), BOOL(lets_clicks_through), INT(fade, 0, 100),
    CHOICE(look, LOOK_COUNT, LOOK_NAMES), PLAIN(name, FIELD_TEXT),
    PLAIN(character, FIELD_CHARACTER), PLAIN(phrases, FIELD_PHRASES), BOOL(talks_to_itself), {0},
};
#undef OWNER

#define OWNER Place
static const Field PLACE[] = {
    PLAIN(screen, FIELD_ID), PIXELS(feet), BOOL(faces_left), BOOL(peeks), BOOL(has_home),
    PIXELS(home), FLOAT(fondness, -MANY, MANY), {0},
};
#undef OWNER

#define OWNER Stimulus
#define SLOT INT(slot, NO_SLOT, WORLD_MAX_PETS - 1)
static const Field NOTHING[] = {{0}};
static const Field SWITCH[] = {BOOL(is_on), {0}};
static const Field PET[] = {SLOT, {0}};
static const Field PET_SWITCH[] = {SLOT, BOOL(is_on), {0}};
static const Field PET_POINT[] = {SLOT, PIXELS(point), {0}};

/* The time is every line's, and so in no list. */
const Spelling SPELLINGS[STIMULUS_COUNT] = {
    [STIMULUS_START] =
        {"start", FIELDS({AT(seed), FIELD_WIDE, 0, 0x1p63}, SLOT, POINTER(desk, DESK))},
    [STIMULUS_TIME] = {"time", NOTHING},
    [STIMULUS_NOTICE] = {"notice", NOTHING},
    [STIMULUS_DESK] = {"desk", FIELDS(POINTER(desk, DESK))},
    [STIMULUS_ISLAND] = {"island", FIELDS(PIXELS(box))},
    [STIMULUS_FORBID_CROSSING] = {"forbid_crossing", NOTHING},
    [STIMULUS_COLLISIONS] = {"collisions", SWITCH},
    [STIMULUS_REDUCE_MOTION] = {"reduce_motion", SWITCH},
    [STIMULUS_LENDING] = {"lending", SWITCH},
    [STIMULUS_HIDE] = {"hide", SWITCH},
    [STIMULUS_SELECT] = {"select", PET},
    [STIMULUS_GROWTH] = {"growth", FIELDS(POINTER(growth, GROWTH))},
    [STIMULUS_HATCH] = {"hatch", NOTHING},
    [STIMULUS_ACT] = {"act", FIELDS(STRUCT(act, ACT))},
    [STIMULUS_POINTER] = {"pointer", FIELDS(PIXELS(point))},
    [STIMULUS_RELEASE] = {"release", FIELDS(PIXELS(point))},
    [STIMULUS_TYPED] = {"typed", NOTHING},
    [STIMULUS_ACTIVE] = {"active", NOTHING},
    [STIMULUS_SAY] = {"say", FIELDS(SLOT, PLAIN(text, FIELD_TEXT))},
    [STIMULUS_HUSH] = {"hush", NOTHING},
    [STIMULUS_RELAY] = {"relay", SWITCH},
    [STIMULUS_QUIET] = {"quiet", FIELDS(INT(minutes, 0, QUIET_MOST_MINUTES))},
    [STIMULUS_CARRY_QUIET] = {"carry_quiet", FIELDS(POINTER(quiet, QUIET))},
    [STIMULUS_EVENT] = {"event", FIELDS(COUNT(today), POINTER(event, EVENT))},
    [STIMULUS_SEEN] = {"seen", FIELDS(PLAIN(session, FIELD_SESSION))},
    [STIMULUS_TERMINAL] = {"terminal", FIELDS(PLAIN(session, FIELD_SESSION), UNSIGNED(window))},
    [STIMULUS_CARRY_SESSION] =
        {"carry_session", FIELDS(BOOL(has_departed), POINTER(carried, SESSION))},
    [STIMULUS_ADD_PET] = {"add_pet", FIELDS(SLOT, POINTER(place, PLACE), POINTER(traits, TRAITS))},
    [STIMULUS_LEND_PET] =
        {"lend_pet", FIELDS(SLOT, PLAIN(session, FIELD_SESSION), POINTER(traits, TRAITS))},
    [STIMULUS_REMOVE_PET] = {"remove_pet", PET},
    [STIMULUS_TRAITS] = {"traits", FIELDS(SLOT, POINTER(traits, TRAITS))},
    [STIMULUS_ARRIVE] = {"arrive", FIELDS(SLOT, POINTER(place, PLACE))},
    [STIMULUS_HOME_SAVED] = {"home_saved", PET},
    [STIMULUS_HOVER] = {"hover", PET_SWITCH},
    [STIMULUS_PRESS] = {"press", PET_POINT},
    [STIMULUS_AIM] = {"aim", PET},
    [STIMULUS_CANCEL_AIM] = {"cancel_aim", PET},
    [STIMULUS_PLACE] = {"place", PET_POINT},
    [STIMULUS_RECALL] = {"recall", PET_POINT},
    [STIMULUS_WAIT] = {"wait", PET_SWITCH},
    [STIMULUS_FEED] = {"feed", FIELDS(SLOT, CHOICE(food, FOOD_COUNT, FOOD_NAMES))},
    [STIMULUS_TRICK] = {"trick", FIELDS(SLOT, CHOICE(trick, TRICK_COUNT, TRICK_NAMES))},
    [STIMULUS_EAT_FILE] = {"eat_file", PET},
    [STIMULUS_SETTLE] = {"settle", PET},
    [STIMULUS_PHRASE] = {"phrase", FIELDS(SLOT, NAMED(topic, TOPIC_COUNT, name_topic),
                                          PLAIN(text, FIELD_TEXT), PLAIN(file, FIELD_TEXT))},
};
// clang-format on
