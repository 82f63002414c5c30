// A renderer that draws nothing, for the plug-in slot of the ioquake3 engine. With it, the
// unmodified client needs no screen and spends no time on pictures.
#include <stddef.h>

// The engine's tr_public.h has the table of functions, and its tr_types.h the structures.
enum { API_VERSION = 8 };

enum slot {
    BEGIN_REGISTRATION = 1,
    REGISTER_MODEL,
    REGISTER_SKIN,
    REGISTER_SHADER,
    REGISTER_SHADER_NO_MIP,
    LERP_TAG = 23,
    SLOTS = 30
};

// The start of glconfig_t.
struct screen {
    char names[3][1024];
    char extensions[8192];
    int largest_texture;
    int abilities[9];
    int width, height;
};

struct orientation {
    float origin[3];
    float axes[3][3];
};

typedef void (*function)(void);

static int nothing(void) { return 0; }

// The game takes a handle of zero for a missing file.
static int handle(void) { return 1; }

static void begin_registration(struct screen *screen) {
    screen->largest_texture = 2048;
    screen->width = 640;
    screen->height = 480;
}

static int lerp_tag(struct orientation *tag) {
    *tag = (struct orientation){.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    return 1;
}

function *GetRefAPI(int version, void *imports) {
    static function table[SLOTS];
    (void)imports;
    for (int slot = 0; slot < SLOTS; slot++) {
        int registers = slot >= REGISTER_MODEL && slot <= REGISTER_SHADER_NO_MIP;
        table[slot] = (function)(registers ? handle : nothing);
    }
    table[BEGIN_REGISTRATION] = (function)begin_registration;
    table[LERP_TAG] = (function)lerp_tag;
    return version == API_VERSION ? table : NULL;
}
