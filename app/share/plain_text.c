/* plain_text.c - see plain_text.h. */
#include "share/plain_text.h"

#include <stdio.h>

#include "base/encoding.h"

/* All but controls, line breaks and the marks that reorder text. */
static bool is_printable(uint32_t code)
{
    return code >= ' ' && !(code >= 0x7F && code <= 0x9F) && code != 0x61C && code != 0x200E &&
           code != 0x200F && !(code >= 0x2028 && code <= 0x202E) &&
           !(code >= 0x2066 && code <= 0x2069) && code != WH_BAD_UTF8;
}

void wh_copy_plain_text(char *to, size_t most, wh_slice text)
{
    text = wh_slice_trim(text);
    for (; most > 0 && text.length > 0; most--) {
        wh_slice character = text;
        uint32_t code = wh_utf8_next(&text);
        character.length -= text.length;
        if (!is_printable(code))
            character = wh_slice_of("\xEF\xBF\xBD");
        memcpy(to, character.chars, character.length);
        to += character.length;
    }
    *to = '\0';
}

void wh_notify(const wh_share_callbacks *callbacks, const char *format, ...)
{
    enum { LONGEST = 800 };
    char text[4 * LONGEST + 1], plain[sizeof text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    wh_copy_plain_text(plain, LONGEST, wh_slice_of(text));
    callbacks->notice(callbacks->user, plain);
}

void wh_get_refusal(wh_wire *wire, wh_reason *reason)
{
    enum { LONGEST = 200 };
    char text[4 * LONGEST + 1];
    wh_copy_plain_text(text, LONGEST, wh_get_text(wire));
    wh_fail(reason, "refused by the host: %s", text);
}
