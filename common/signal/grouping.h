/* grouping.h - what events are counted as: their terms, a hierarchy's levels, or a table's groups.
 */
#ifndef ADR_SIGNAL_GROUPING_H
#define ADR_SIGNAL_GROUPING_H
#include "terms/events.h"

struct adr_group {
    struct adr_str name;
    struct adr_str code; /* Absent unless a hierarchy gives one. */
};

struct adr_groups {
    struct adr_group *items;
    size_t count;
    bool is_coded; /* Even so, an event may be in none of the user's groups. */
};

struct adr_grouping {
    enum adr_code level;             /* ADR_PT, ADR_HLT or ADR_SOC. */
    const struct adr_events *events; /* For records that lack the codes. */
    bool is_users;          /* The table is the user's, and not the starter organ groups. */
    struct adr_map by_term; /* In `table`, plus one. */
    struct adr_map names;   /* Of the table's groups. */
    struct adr_groups *table;
    size_t table_size;
};

int adr_grouping_load(struct adr_grouping *grouping, const struct adr_config *config,
                      struct adr_arena *arena, struct adr_error *err);

struct adr_groups adr_groups_of(const struct adr_grouping *grouping, const struct adr_event *event,
                                struct adr_arena *arena);

/* The same for a name that a person wrote: a group's, a term's, or a synonym of a term. */
struct adr_groups adr_groups_named(const struct adr_grouping *grouping, struct adr_str name,
                                   struct adr_arena *arena);

/* The term that NAME stands for, as "diarrhea" does for Diarrhoea; else NAME itself. */
struct adr_str adr_term_named(const struct adr_events *events, struct adr_str name,
                              struct adr_arena *scratch);

#endif
