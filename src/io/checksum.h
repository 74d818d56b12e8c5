/* checksum.h - the CRC-32 of gzip and Ethernet. */
#ifndef WH_IO_CHECKSUM_H
#define WH_IO_CHECKSUM_H

#include "base/text.h"

/* `before` is that of the bytes that come before these, or 0. */
uint32_t wh_crc32(uint32_t before, wh_slice bytes);

#endif
