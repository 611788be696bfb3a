/* What an author should know about a pack that loads. */
#pragma once

#include "pack/pack.h"

/* Adds a sentence for each key and role that Perch does not know. */
void review_words(json_object *manifest, GPtrArray *warnings);
/* Adds one for each clip that no role has. */
void review_clips(const Pack *pack, GPtrArray *warnings);
/* Reads every frame as the pet would, since loading sees only that the files are there. */
bool review_frames(const Pack *pack, GError **error);
/* Adds `roles`, those that have clips, and `stand_ins`: for each other, its stand-in or null. */
void review_roles(const Pack *pack, json_object *report);
/* The role that was probably meant, or NULL. */
const char *review_guess_role(const char *typed);
