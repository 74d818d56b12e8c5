/* plain_text.h - what others have written, made safe to show; and news for the user. */
#ifndef WH_SHARE_PLAIN_TEXT_H
#define WH_SHARE_PLAIN_TEXT_H

#include "share/net/wire.h"
#include "share/protocol.h"

/* Copies one line of up to `most` characters into 4 * `most` + 1 bytes. What is not UTF-8, and
 * what could disguise the text beside it, becomes U+FFFD. */
void wh_copy_plain_text(char *to, size_t most, wh_slice text);

/* Gives the user a line, which is made plain. */
void wh_notify(const wh_share_callbacks *callbacks, const char *format, ...) WH_PRINTF(2, 3);

/* Reads what follows the kind of a WH_REFUSAL. */
void wh_get_refusal(wh_wire *wire, wh_reason *reason);

#endif
