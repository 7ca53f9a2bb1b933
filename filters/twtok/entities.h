/* entities.h - HTML's character references. */
#ifndef ADR_TWTOK_ENTITIES_H
#define ADR_TWTOK_ENTITIES_H
#include "base/buffer.h"

/* If TEXT starts with a reference such as "&#39;" or "&eacute;", moves past it and returns its
 * character. Otherwise returns 0. */
int adr_take_entity(struct adr_str *text);

void adr_put_character(struct adr_buffer *out, int code);

/* &amp; &lt; and &gt;, the only three that Twitter and Reddit make. */
struct adr_str adr_decode_entities(struct adr_str text, struct adr_arena *arena);

#endif
