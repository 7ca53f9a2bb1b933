#include "twtok/fragments.h"

#include "json/reader.h"
#include "json/writer.h"

static const void *open_format(struct adr_json_opener *opener, const void *outer,
                               struct adr_str start)
{
    struct adr_fragments *fragments = (struct adr_fragments *)opener;
    struct adr_arena *arena = fragments->arena;

    if (!start.data)
        return fragments->list_format;
    struct adr_format *format = ADR_NEW(arena, struct adr_format, 1);

    *format = *(const struct adr_format *)outer;
    struct adr_str context = format->context ? adr_buffer_str(format->context) : ADR_STR("");

    format->is_in_list = start.data[start.size - 1] == '[';
    format->before = adr_str_of(adr_arena_printf(arena, "%.*s%.*s%s%.*s",
                                                 ADR_STR_ARG(format->before), ADR_STR_ARG(context),
                                                 context.size ? "," : "", ADR_STR_ARG(start)));
    format->after = adr_str_of(adr_arena_printf(arena, "%c%.*s", format->is_in_list ? ']' : '}',
                                                ADR_STR_ARG(format->after)));
    format->context = ADR_NEW(arena, struct adr_buffer, 1);
    format->context->arena = arena;
    return format;
}

static void keep_context(struct adr_json_opener *opener, const void *format, struct adr_str members)
{
    enum { LONGEST = 1024 };
    struct adr_buffer *context = ((const struct adr_format *)format)->context;
    struct adr_arena scratch = {0};
    struct adr_str object = adr_str_of(adr_arena_printf(&scratch, "{%.*s}", ADR_STR_ARG(members)));

    for (struct adr_json_walk member = adr_json_walk(object); adr_json_next(&member);) {
        enum adr_field_role role = adr_name_of(((struct adr_fragments *)opener)->names,
                                               adr_json_string(member.key, &scratch))
                                       .role;

        if ((role == ADR_ROLE_DRUG || role == ADR_ROLE_FORUM || role == ADR_ROLE_PRIVATE ||
             adr_str_among(member.key, "\"type\" \"kind\"")) &&
            context->size + member.key.size + member.value.size < LONGEST)
            adr_json_put_member(context, member.key, member.value);
    }
    adr_arena_release(&scratch);
}

struct adr_fragments adr_fragments_of(const struct adr_format *format,
                                      const struct adr_ranked_names *names, struct adr_arena *arena)
{
    struct adr_format *list_format = ADR_NEW(arena, struct adr_format, 1);

    *list_format = *format;
    list_format->is_in_list = true;
    return (struct adr_fragments){{open_format, keep_context, format}, names, arena, list_format};
}

struct adr_str adr_json_close(struct adr_str text, struct adr_arena *arena)
{
    struct adr_buffer closers = {.arena = arena}, out = closers;
    size_t end = 0, depth_at_end = 0;
    bool in_string = false;

    for (size_t at = 0; at < text.size; at++) {
        char c = text.data[at];

        in_string ^= c == '"';
        at += in_string && c == '\\';
        if (!in_string && adr_is_one_of(c, "{["))
            adr_buffer_byte(&closers, c == '{' ? '}' : ']');
        if (!in_string && adr_is_one_of(c, "}]") && closers.size) {
            depth_at_end = --closers.size;
            end = at + 1;
        }
    }
    adr_buffer_add(&out, adr_str_slice(text, 0, end));
    while (depth_at_end)
        adr_buffer_byte(&out, closers.data[--depth_at_end]);
    return adr_buffer_str(&out);
}
