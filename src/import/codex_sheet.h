/* The layout of a Codex pet's sheet, for reading one and for writing one. */
#pragma once

#define CODEX_MANIFEST "pet.json"
#define CODEX_AVATAR "avatar.json" /* Another name for it. */
#define CODEX_SHEET "spritesheet.webp"
#define CODEX_COLUMNS 8
#define CODEX_CELL_WIDTH 192
#define CODEX_CELL_HEIGHT 208
#define CODEX_LOOKS 16

typedef enum CodexRow {
    CODEX_IDLE,
    CODEX_RUNNING_RIGHT,
    CODEX_RUNNING_LEFT,
    CODEX_WAVING,
    CODEX_JUMPING,
    CODEX_FAILED,
    CODEX_WAITING,
    CODEX_RUNNING,
    CODEX_REVIEW,
    CODEX_LOOK, /* Version 2 alone has it. It fills two rows. */
    CODEX_ROWS = CODEX_LOOK + 2,
} CodexRow;

typedef struct CodexState {
    const char *name;
    const char *alias;
    int count; /* Cells past these may be drawn on, but are not played. */
    int ms[CODEX_COLUMNS];
} CodexState;

extern const CodexState CODEX_STATES[CODEX_LOOK + 1];
