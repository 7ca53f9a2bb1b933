/* log_lines.h - lines of chat exports and scrapers' logs, which start with a time and a sender:
 *     [06/01/2025, 08:00:00] Fern Oak: the message
 *     06/01/2025, 08:00 - Fern Oak: the message
 *     1367403188843446273 2021-03-04 09:15:00 +0000 <fern> the message
 */
#ifndef ADR_TEXT_LOG_LINES_H
#define ADR_TEXT_LOG_LINES_H
#include "base/str.h"

struct adr_log_line { /* Slices of the line. */
    struct adr_str id, time, sender, message;
};

/* The sender is absent if TEXT does not start as such a line. */
struct adr_log_line adr_log_line_of(struct adr_str text);

#endif
