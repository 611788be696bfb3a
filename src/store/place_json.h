/* A pet's screen, place and home, as members of its profile. */
#pragma once

#include "core/residence.h"
#include "store/document.h"

Place place_read(const Document *document);
void place_write(Document *document, const Place *place);
void place_remove(Document *document);
