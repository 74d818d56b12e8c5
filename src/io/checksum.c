#include "io/checksum.h"

#include <zlib.h>

uint32_t wh_crc32(uint32_t before, wh_slice bytes)
{
    return bytes.length > 0 ? (uint32_t)crc32_z(before, (const Bytef *)bytes.chars, bytes.length)
                            : before;
}
