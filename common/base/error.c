#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void adr_error_set(struct adr_error *err, enum adr_status status, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    vsnprintf(err->message, sizeof err->message, format, args);
    va_end(args);
    err->status = status;
}
